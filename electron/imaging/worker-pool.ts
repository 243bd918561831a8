import pLimit from "p-limit";
import type { Outcome } from "../../shared/ipc/declare.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type Imaging, imagingThrough, type Operation } from "./imaging.ts";

export interface Job {
  operation: Operation;
  args: unknown[];
}

/** The part of Electron's `UtilityProcess` that the pool needs. */
export interface Worker extends Pick<NodeJS.EventEmitter, "once" | "off"> {
  postMessage(job: Job): void;
  kill(): unknown;
}

export type PooledImaging = Imaging & { stop(): void };

const WORKERS = 2;
const IDLE_MS = 15_000;

/** A worker has one job at a time, so that a crash or a time-out fails that job alone. Idle workers exit. */
export function pooledImaging(fork: () => Worker, timeoutMs = 60_000): PooledImaging {
  const limit = pLimit(WORKERS);
  const living = new Set<Worker>();
  const idle = new Map<Worker, NodeJS.Timeout>();

  function forget(worker: Worker): void {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    living.delete(worker);
  }

  function dismiss(worker: Worker): void {
    forget(worker);
    worker.kill();
  }

  function take(): Worker {
    for (const [worker, timer] of idle) {
      clearTimeout(timer);
      idle.delete(worker);
      return worker;
    }
    const worker = fork();
    living.add(worker);
    worker.once("exit", () => forget(worker));
    return worker;
  }

  function run(job: Job): Promise<unknown> {
    const worker = take();
    return new Promise((resolve, reject) => {
      const deadline = setTimeout(() => {
        reject(new StudioError("timed_out", "This picture took too long to process."));
        dismiss(worker);
      }, timeoutMs);
      const crashed = (): void => {
        clearTimeout(deadline);
        reject(new StudioError("crashed", "The picture decoder crashed on this file."));
      };
      worker.once("exit", crashed);
      worker.once("message", (outcome: Outcome<unknown>) => {
        clearTimeout(deadline);
        worker.off("exit", crashed);
        if (living.has(worker)) idle.set(worker, setTimeout(dismiss, IDLE_MS, worker).unref());
        if (outcome.ok) resolve(outcome.value);
        else reject(new StudioError(outcome.code, outcome.message));
      });
      worker.postMessage(job);
    });
  }

  return {
    ...imagingThrough((operation, args) => limit(run, { operation, args })),
    stop(): void {
      limit.clearQueue();
      for (const worker of living) dismiss(worker);
    },
  };
}
