/** Removing from a folder that the studio made. Files go to a hidden folder within it, and can come back. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, posix, resolve } from "node:path";
import type { BoardSource } from "../../shared/board/board.ts";
import { moveFile } from "../files/durable-files.ts";
import { listFolder } from "./folder.ts";

export const binOf = (directory: string): string => join(directory, ".removed");

export function isInLibrary(home: string, directory: string): boolean {
  return dirname(resolve(directory)) === resolve(home, "boards");
}

export async function removedFrom(directory: string): Promise<BoardSource[]> {
  return existsSync(binOf(directory)) ? (await listFolder(binOf(directory))).sources : [];
}

/** Returns its key there, which is numbered when another file has that one. */
export async function moveInto(folder: string, { key, source }: BoardSource): Promise<string> {
  const { dir, name, ext } = posix.parse(key);
  let free = key;
  for (let number = 2; existsSync(join(folder, free)); number++)
    free = posix.join(dir, `${name} ${number}${ext}`);
  await mkdir(join(folder, dir), { recursive: true });
  await moveFile(source, join(folder, free));
  return free;
}
