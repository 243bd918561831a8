import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { mkdir, open, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { retry } from "es-toolkit";
import pLimit from "p-limit";
import { hasCode } from "../../shared/studio-error.ts";

export const TEMPORARY_SUFFIX = ".tmp";
/** Enough writes in flight for the disk to sync them together, and far below any limit on open files. */
const FILES_AT_ONCE = 16;

/** The longest name that every common disk takes. */
export const MAX_NAME_BYTES = 255;

/** The longest start of `text` that has at most that many bytes in UTF-8. */
export function withinBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

function temporaryFor(path: string): string {
  const ending = `.${randomUUID()}${TEMPORARY_SUFFIX}`;
  return join(dirname(path), withinBytes(basename(path), MAX_NAME_BYTES - ending.length) + ending);
}

/** For `.catch`: a missing file gives `undefined`, and any other failure stays one. */
export function ifMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT")) throw error;
}

/** Blocks, after giving way once: for thousands of small files that is several times faster than the thread pool. */
export async function readSmallFile(path: string): Promise<Buffer> {
  await setImmediate();
  return readFileSync(path);
}

export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(ifMissing)) ?? [];
}

/** Runs file work side by side. A failure is thrown only once nothing is in flight any more. */
export async function mapFiles<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(FILES_AT_ONCE);
  const jobs = Array.from(items, (item) => limit(work, item));
  await Promise.allSettled(jobs);
  return Promise.all(jobs);
}

/** Windows refuses to rename over a file while a virus scanner or another reader has it open. */
export function moveFile(from: string, to: string): Promise<void> {
  return retry(() => rename(from, to), {
    retries: 20,
    delay: 50,
    shouldRetry: (error) => process.platform === "win32" && hasCode(error, "EPERM", "EBUSY", "EACCES"),
  });
}

/**
 * Leaves the old file or the new one, whenever the process dies. write-file-atomic 7 is no substitute: it
 * takes a short write for success, so a disk that fills up would put half a record in place. `verify` reads
 * the new file, and keeps it from replacing the old one by throwing.
 */
export async function writeDurably(
  path: string,
  data: string | Uint8Array | (() => AsyncIterable<Uint8Array>),
  verify?: (written: string) => Promise<void>,
): Promise<void> {
  const temporary = temporaryFor(path);
  try {
    const file = await open(temporary, "wx").catch(async (error: unknown) => {
      ifMissing(error);
      await mkdir(dirname(path), { recursive: true });
      return open(temporary, "wx");
    });
    try {
      await writeFile(file, typeof data === "function" ? data() : data);
      await file.datasync();
    } finally {
      await file.close();
    }
    await verify?.(temporary);
    await moveFile(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    const failure = error as NodeJS.ErrnoException;
    if (failure.path !== temporary) throw error;
    // People know the file that they were saving, not its stand-in.
    throw Object.assign(failure, { path, message: failure.message.replace(temporary, () => path) });
  }
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeDurably(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Makes the renames in a folder outlast a power cut. Windows has no such call, nor do some network disks. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder).catch(ifMissing);
  await handle
    ?.sync()
    .catch((error: unknown) => {
      if (!hasCode(error, "EINVAL", "ENOTSUP")) throw error;
    })
    .finally(() => handle.close());
}
