import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { once } from "es-toolkit";
import { startsLikeZip } from "../../codecs/carriers/zip.ts";
import type { FileEntry, Folder, Listing } from "../../codecs/common/folder.ts";
import { checkFileSize, LIMITS, overLimit } from "../../codecs/common/limits.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { linesOf } from "./lines.ts";
import { entriesIn } from "./list-folder.ts";
import { openZip } from "./zip-folder.ts";

export function readWithinLimit(path: string): Buffer {
  const stats = statSync(path);
  if (!stats.isFile()) throw new StudioError("not-a-file", "This is not an ordinary file.");
  checkFileSize(stats.size);
  return readFileSync(path);
}

function isZip(path: string): boolean {
  const [file, start] = [openSync(path, "r"), Buffer.alloc(4)];
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return startsLikeZip(start);
}

/**
 * Reads block, since a scan has its thread to itself: queued reads would wait behind the library's syncs.
 * Yielding before each lets those writes move on.
 */
export function diskFile(path: string): FileEntry {
  return {
    name: basename(path),
    read: () => setImmediate(path).then(readWithinLimit),
    lines: () => linesOf(createReadStream(path)),
    openArchive: async () => (isZip(path) ? openZip(path) : undefined),
  };
}

/** Links are left out: following one could lead outside the folder that the user chose, or round in a circle. */
export function diskFolder(path: string): Folder {
  const list = async (): Promise<Listing> => {
    const entries = await entriesIn(path);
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
