import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { failure, type Scanned } from "../../codecs/read/scan.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { builtPath } from "../resources.ts";
import type { Scanner } from "./scan-paths.ts";

const LONGEST_FILE_MS = 120_000;

async function* scanInThread(paths: string[], signal?: AbortSignal): AsyncGenerator<Scanned> {
  const worker = new Worker(builtPath("scan-worker.js"), { workerData: paths });
  const stalled = new AbortController();
  const startClock = (): NodeJS.Timeout => setTimeout(() => stalled.abort(), LONGEST_FILE_MS);
  const limit = AbortSignal.any([stalled.signal, ...(signal ? [signal] : [])]);
  let clock = startClock();
  try {
    for await (const [result] of on(worker, "message", { signal: limit })) {
      clearTimeout(clock);
      if (!result) return;
      worker.postMessage("taken");
      yield result;
      clock = startClock();
    }
  } finally {
    clearTimeout(clock);
    await worker.terminate();
  }
}

/** Reads while the caller stores, and keeps the window responsive. A crash or time-out fails that one path. */
export function threadedScanner(signal?: AbortSignal): Scanner {
  return async function* scan(paths: string[]): AsyncGenerator<Scanned> {
    let reached = -1;
    try {
      for await (const result of scanInThread(paths, signal)) {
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
