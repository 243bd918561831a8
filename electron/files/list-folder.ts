import type { Dirent } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { partition } from "es-toolkit";
import { ifMissing, mapFiles } from "./durable-files.ts";

export type Entry = Pick<Dirent, "name" | "parentPath" | "isFile" | "isDirectory" | "isSymbolicLink">;

async function askAgain(entry: Entry): Promise<Entry> {
  const { name, parentPath } = entry;
  const stats = await lstat(join(parentPath, name)).catch(() => undefined);
  return stats ? Object.assign(stats, { name, parentPath }) : entry;
}

/**
 * What a folder holds, each with its true kind. On Windows `readdir` calls every reparse point a link, and in a
 * OneDrive folder that can be every file; `lstat` knows better.
 */
export async function entriesIn(folder: string): Promise<Entry[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const [doubtful, certain] = partition(entries, (entry) => entry.isSymbolicLink());
  if (doubtful.length === 0) return entries;
  return [...certain, ...(await mapFiles(doubtful, askAgain))].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The same at every depth. Links are not followed, and a folder that is missing holds nothing. */
export async function entriesUnder(folder: string): Promise<Entry[]> {
  const entries = (await entriesIn(folder).catch(ifMissing)) ?? [];
  const folders = entries.filter((entry) => entry.isDirectory());
  return [entries, ...(await mapFiles(folders, ({ name }) => entriesUnder(join(folder, name))))].flat();
}
