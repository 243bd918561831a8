import { utilityProcess } from "electron";
import { type PooledImaging, pooledImaging } from "../imaging/worker-pool.ts";

/** `workerPath` is the built `imaging/worker.ts`. No process starts before the first job. */
export function forkedImaging(workerPath: string): PooledImaging {
  return pooledImaging(() => utilityProcess.fork(workerPath, [], { serviceName: "Persona Studio imaging" }));
}
