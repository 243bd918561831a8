import { lstat, rm } from "node:fs/promises";
import { join } from "node:path";
import { mapFiles } from "./durable-files.ts";
import { entriesIn, entriesUnder } from "./list-folder.ts";

/** What `writeDurably` calls a file until it is whole. */
const LEFTOVER = /^(.*)\.[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.tmp$/s;
/** A younger one may be another process's write that is still under way. */
const ABANDONED_AFTER_MS = 10 * 60_000;

interface Sweep {
  /** Whether the folders inside are swept too. */
  recursive?: boolean;
  /** For a folder that other programs write to. It is given the name, or its start, that the file was to have. */
  isOurs?: (name: string) => boolean;
}

/** Removes the temporary files of writes that were killed. It never fails: tidying must not stop real work. */
export async function sweepLeftovers(folder: string, { recursive, isOurs }: Sweep = {}): Promise<void> {
  const entries = await (recursive ? entriesUnder : entriesIn)(folder).catch(() => []);
  const leftovers = entries.filter((entry) => {
    const name = LEFTOVER.exec(entry.name)?.[1];
    return name !== undefined && entry.isFile() && (isOurs?.(name) ?? true);
  });
  await mapFiles(leftovers, async ({ parentPath, name }) => {
    const path = join(parentPath, name);
    if (Date.now() - (await lstat(path)).mtimeMs >= ABANDONED_AFTER_MS) await rm(path);
  }).catch(() => undefined);
}
