import { createReadStream } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { once } from "es-toolkit";
import { startsLikeZip } from "../../codecs/carriers/zip.ts";
import type { FileEntry, Folder, Listing } from "../../codecs/folder.ts";
import { checkFileSize, LIMITS, overLimit } from "../../codecs/limits.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { linesOf } from "./lines.ts";
import { openZip } from "./zip-folder.ts";

export async function readWithinLimit(path: string): Promise<Buffer> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new StudioError("not-a-file", "This is not an ordinary file.");
  checkFileSize(stats.size);
  const file = await open(path);
  return file.readFile().finally(() => file.close());
}

async function isZip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return startsLikeZip(buffer);
}

export function diskFile(path: string): FileEntry {
  return {
    name: basename(path),
    read: () => readWithinLimit(path),
    lines: () => linesOf(createReadStream(path)),
    openArchive: async () => ((await isZip(path)) ? openZip(path) : undefined),
  };
}

/** Links are left out: following one could lead outside the folder that the user chose, or round in a circle. */
export function diskFolder(path: string): Folder {
  const list = async (): Promise<Listing> => {
    const entries = await readdir(path, { withFileTypes: true });
    if (entries.length > LIMITS.folderEntries) {
      throw overLimit(`The folder has ${entries.length} entries; the limit is ${LIMITS.folderEntries}.`);
    }
    const named = <Value>(
      kind: "isFile" | "isDirectory",
      make: (path: string) => Value,
    ): Map<string, Value> =>
      new Map(entries.filter((entry) => entry[kind]()).map(({ name }) => [name, make(join(path, name))]));
    return { files: named("isFile", diskFile), folders: named("isDirectory", diskFolder) };
  };
  return { list: once(list) };
}
