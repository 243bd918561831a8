/** A persona's folder: choosing it, creating it, and adding to it. What is in it is never changed. */
import { constants } from "node:fs";
import { copyFile, mkdir, realpath } from "node:fs/promises";
import { basename, join, parse, resolve } from "node:path";
import { safeStem } from "../../codecs/common/file-names.ts";
import { type BoardRole, kindOf } from "../../shared/board/board.ts";
import type { Additions } from "../../shared/ipc/board.ts";
import { hasCode, messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { contentKey } from "./cache.ts";
import { listFolder, roleFolder } from "./folder.ts";
import { checkSource } from "./load-source.ts";

/** Stores the folder as an absolute path, once it is known to be readable. */
export async function setBoardFolder(library: Library, id: string, folder: string): Promise<string> {
  if (!folder.trim()) throw new StudioError("folder_unreadable", "The folder's path is empty.");
  const imagesDir = resolve(folder);
  await listFolder(imagesDir);
  await library.organise([id], { imagesDir });
  return imagesDir;
}

/** The persona's folder. One that has none gets a new one, under `boards/` in the library. */
export async function ensureBoardFolder(library: Library, id: string): Promise<string> {
  const { imagesDir, body } = await library.get(id);
  if (imagesDir) return imagesDir;
  library.gate.assertWritable();
  const folder = join(library.home, "boards", `${safeStem(body.name)} ${id.slice(0, 8)}`);
  await mkdir(join(folder, "appearance"), { recursive: true });
  return setBoardFolder(library, id, folder);
}

/** Copies pictures and clips into a persona's folder. A file that is refused stops none of the others. */
export async function addToBoard(
  library: Library,
  id: string,
  role: BoardRole,
  paths: string[],
): Promise<Additions> {
  const additions: Additions = { added: [], refused: [] };
  for (const path of paths) {
    const name = basename(path);
    try {
      const kind = kindOf(name);
      if (!kind) throw new StudioError("unsupported", "The board takes PNG, JPEG, WebP, MOV, MP4 and WebM.");
      const source = await realpath(path);
      await checkSource({ source, kind });
      const folder = await roleFolder(await ensureBoardFolder(library, id), role);
      additions.added.push(await copyInto(folder, source, name.replace(/^\./, "_")));
    } catch (error) {
      additions.refused.push({ name, reason: messageOf(error) });
    }
  }
  return additions;
}

/** Returns the copy's name, which is numbered when another file has that name already. */
async function copyInto(folder: string, source: string, fileName: string): Promise<string> {
  const { name, ext } = parse(fileName);
  for (let number = 1; ; number++) {
    const copy = number === 1 ? fileName : `${name} ${number}${ext}`;
    try {
      await copyFile(source, join(folder, copy), constants.COPYFILE_EXCL);
      return copy;
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    }
    const [theirs, ours] = await Promise.all(
      [join(folder, copy), source].map((path) => contentKey(path, "image").catch(() => path)),
    );
    if (theirs === ours) throw new StudioError("duplicate", "It is in that gallery already.");
  }
}
