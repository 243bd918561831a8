import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { sum, sumBy, uniq } from "es-toolkit";
import type { Scanned } from "../../codecs/read/scan.ts";
import { BATCH } from "./batch.ts";
import { scanPaths } from "./scan-paths.ts";

function sizeOf({ personas, picture, lorebook }: Scanned): number {
  const held = personas.flatMap((one) => [one.source, one.portrait, ...one.portraits, ...one.lorebooks]);
  return sumBy(uniq([picture, lorebook, ...held].map((each) => each?.bytes)), (bytes) => bytes?.length ?? 0);
}

/** These are handed over and not copied. A small file shares its memory with others, so it cannot be. */
function ownMemory({ personas }: Scanned): ArrayBuffer[] {
  const files = uniq(personas.map(({ source }) => source.bytes));
  return files.flatMap(({ buffer, length }) => (length === buffer.byteLength ? (buffer as ArrayBuffer) : []));
}

const port = parentPort as MessagePort;
const receipts = on(port, "message");
/** The size of each result that is not taken yet. Reading runs one batch ahead of storing, and no further. */
const ahead: number[] = [];

// Texts are read, as the window asks before it adds one.
for await (const result of scanPaths(workerData as string[], true)) {
  ahead.push(sizeOf(result));
  port.postMessage(result, ownMemory(result));
  while (ahead.length >= BATCH.files || sum(ahead) >= BATCH.bytes) {
    await receipts.next();
    ahead.shift();
  }
}
port.postMessage(undefined);
