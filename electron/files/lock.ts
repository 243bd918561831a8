import fs from "node:fs";
import { rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { retry } from "es-toolkit";
import { hasCode, StudioError } from "../../shared/studio-error.ts";

/** How long the lock of a killed process holds others up. A live holder keeps renewing it. */
const STALE_AFTER_MS = 5000;
const RETRY_MS = 50;
const WHOLE = { recursive: true, force: true, maxRetries: 3 };
/** Windows refuses to make a folder whose name is still being deleted, as a lock's is just after its release. */
const BEING_RELEASED_TRIES = process.platform === "win32" ? 20 : 0;

/** Sync clients and file managers drop files of their own into any folder, and then `rmdir` fails. */
const lockFs = {
  ...fs,
  rmdir: (path: string, done: fs.NoParamCallback) => fs.rm(path, WHOLE, done),
  rmdirSync: (path: string) => fs.rmSync(path, WHOLE),
};

/** A lock from a machine whose clock is ahead never looks old. It is dead if its date stands still. */
function watchForStandstill(path: string): () => Promise<void> {
  let seen: { date?: number; at: number } | undefined;
  return async () => {
    const date = (await stat(path).catch(() => undefined))?.mtimeMs;
    if (!date || date !== seen?.date) seen = { date, at: performance.now() };
    else if (date > Date.now() && performance.now() - seen.at > STALE_AFTER_MS) await rm(path, WHOLE);
  };
}

interface Waiting {
  patienceMs?: number;
  signal?: AbortSignal;
}

async function acquire(path: string, { patienceMs = 60_000, signal }: Waiting): Promise<() => Promise<void>> {
  const { lock } = await import("proper-lockfile");
  const options = {
    lockfilePath: path,
    realpath: false,
    stale: STALE_AFTER_MS,
    fs: lockFs,
    // Sleep makes a held lock look stale. Each write is atomic anyway, so finishing beats crashing.
    onCompromised: () => undefined,
  };
  const removeIfDead = watchForStandstill(path);
  const tryToLock = (): Promise<() => Promise<void>> =>
    lock(path, options).catch(async (error: unknown) => {
      await removeIfDead();
      throw error;
    });
  let refusals = 0;
  try {
    return await retry(tryToLock, {
      delay: RETRY_MS,
      retries: patienceMs / RETRY_MS,
      signal,
      shouldRetry: (error) =>
        hasCode(error, "ELOCKED") || (hasCode(error, "EPERM", "EBUSY") && refusals++ < BEING_RELEASED_TRIES),
    });
  } catch (error) {
    if (hasCode(error, "ELOCKED"))
      throw new StudioError(
        "busy",
        `Another Persona Studio is still changing ${dirname(path)}. Try again soon.`,
      );
    throw Object.assign(error as Error, { path: dirname(path) });
  }
}

/** Runs `work` while no other process does. The lock is a folder at `path`, which exists for that long. */
export async function withLock<Result>(
  path: string,
  work: () => Promise<Result>,
  waiting: Waiting = {},
): Promise<Result> {
  const release = await acquire(path, waiting);
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
