import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { failure, type Scanned } from "../../codecs/read/scan.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Scanner } from "./scan-paths.ts";

const LONGEST_FILE_MS = 120_000;

async function* scanInThread(
  workerPath: string,
  paths: string[],
  signal?: AbortSignal,
): AsyncGenerator<Scanned> {
  const worker = new Worker(workerPath, { workerData: paths });
  const request = (): Promise<Scanned | undefined> => {
    const limit = AbortSignal.any([AbortSignal.timeout(LONGEST_FILE_MS), ...(signal ? [signal] : [])]);
    const reply = once(worker, "message", { signal: limit }).then(([result]) => result);
    worker.postMessage(null);
    // It is awaited later, or not at all when the caller stops early.
    reply.catch(() => undefined);
    return reply;
  };
  try {
    let next = request();
    for (let result = await next; result; result = await next) {
      next = request();
      yield result;
    }
  } finally {
    await worker.terminate();
  }
}

/** Keeps the window responsive however large a file is. A crash or time-out fails that one path. */
export function threadedScanner(workerPath: string, signal?: AbortSignal): Scanner {
  return async function* scan(paths: string[]): AsyncGenerator<Scanned> {
    let reached = -1;
    try {
      for await (const result of scanInThread(workerPath, paths, signal)) {
        reached = paths.indexOf(result.trail[0] ?? "", Math.max(0, reached));
        yield result;
      }
    } catch (cause) {
      if (signal?.aborted) return;
      // With several paths it is unknown which one did it, so the rest are read one to a thread.
      if (paths.length > 1) for (const path of paths.slice(Math.max(0, reached))) yield* scan([path]);
      else
        yield failure(
          { trail: paths },
          new StudioError("stopped", "Reading it took too long or too much memory.", { cause }),
        );
    }
  };
}
