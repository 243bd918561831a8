import { parentPort, workerData } from "node:worker_threads";
import { scanPaths } from "./scan-paths.ts";

// The window asks before it adds a text file.
const results = scanPaths(workerData as string[], true);

// One result for each request, so that reading never runs far ahead of storing.
parentPort?.on("message", async () => parentPort?.postMessage((await results.next()).value));
