import { stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { memoize } from "es-toolkit";
import { isNamedAsText } from "../../codecs/carriers/open-text.ts";
import { folderAt } from "../../codecs/common/folder.ts";
import { failure, type Scanned, scanFile, scanFolder } from "../../codecs/read/scan.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { diskFile, diskFolder } from "../files/disk-folder.ts";

/** `trail[0]` of each result is the path as it was given. */
export type Scanner = (paths: string[]) => AsyncIterable<Scanned>;

/** A result's `trail` as one path. `join` would tidy a path that was given, and results name it as it was typed. */
export const pathOf = (trail: string[]): string => (trail.length > 1 ? join(...trail) : (trail[0] ?? ""));

const withoutExtension = (path: string): string => resolve(path).replace(/\.\w+$/, "");

/** Reads files, folders and zips on this thread. */
export async function* scanPaths(paths: string[], readsTexts = false): AsyncGenerator<Scanned> {
  // Shared, so that a folder is listed once, and knows which of its files were taken as portraits.
  const parentOf = memoize(diskFolder);
  const texts = new Set(paths.filter(isNamedAsText).map(withoutExtension));
  for (const path of paths) {
    const place = { trail: [path], readsTexts };
    try {
      const absolute = resolve(path);
      const parent = parentOf(dirname(absolute));
      const stats = await stat(absolute);
      if (stats.isFile()) {
        const isPortrait = /\.(png|jpe?g|webp|gif|avif)$/i.test(path) && texts.has(withoutExtension(path));
        for await (const result of scanFile(diskFile(absolute), parent, place))
          if (!(isPortrait && result.picture)) yield result;
      } else if (stats.isDirectory()) {
        const listed = await folderAt(parent, basename(absolute)).catch(() => undefined);
        yield* scanFolder(listed ?? diskFolder(absolute), place);
      } else throw new StudioError("not-a-file", "This is neither a file nor a folder.");
    } catch (error) {
      yield failure(place, error);
    }
  }
}
