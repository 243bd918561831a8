import { utilityProcess } from "electron";
import { type PooledImaging, pooledImaging } from "../imaging/worker-pool.ts";
import { chromiumJpeg } from "./chromium-jpeg.ts";

/** `workerPath` is the built `imaging/worker.ts`. No process starts before the first job. */
export function forkedImaging(workerPath: string): PooledImaging {
  const pool = pooledImaging(() =>
    utilityProcess.fork(workerPath, [], { serviceName: "Persona Studio imaging" }),
  );
  return process.platform === "linux" ? { ...pool, ...chromiumJpeg(pool) } : pool;
}
