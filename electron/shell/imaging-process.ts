import { constants, setPriority } from "node:os";
import { type UtilityProcess, utilityProcess } from "electron";
import { attempt } from "es-toolkit";
import { type PooledImaging, pooledImaging } from "../imaging/worker-pool.ts";
import { chromiumJpeg } from "./chromium-jpeg.ts";

/** At a low priority, so that typing comes first. */
export function forkInBackground(
  workerPath: string,
  serviceName: string,
  args: string[] = [],
): UtilityProcess {
  const worker = utilityProcess.fork(workerPath, args, { serviceName });
  const giveWay = (pid?: number): unknown =>
    pid && attempt(() => setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL));
  return worker.once("spawn", () => giveWay(worker.pid));
}

/** `workerPath` is the built `imaging/worker.ts`. No process starts before the first job. */
export function forkedImaging(workerPath: string): PooledImaging {
  const pool = pooledImaging(() => forkInBackground(workerPath, "Persona Studio imaging"));
  return process.platform === "linux" ? { ...pool, ...chromiumJpeg(pool) } : pool;
}
