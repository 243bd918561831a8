/** `restoring.json` exists from a restore's first change to its last, so one that was cut short is found out. */
import { rm } from "node:fs/promises";
import { uptime } from "node:os";
import { join } from "node:path";
import { attempt } from "es-toolkit";
import { z } from "zod";
import { syncFolder, writeJson } from "../../files/durable-files.ts";
import { readIfSound } from "../stored-json.ts";

const marker = z.object({ file: z.string(), pid: z.int().positive(), startedAt: z.iso.datetime() });
const pathIn = (home: string): string => join(home, "restoring.json");

/** The libraries that this process is restoring into. */
const running = new Set<string>();

function isUnderWay(home: string, { pid, startedAt }: z.infer<typeof marker>): boolean {
  if (pid === process.pid) return running.has(home);
  // After a restart of the machine, that number is some other program's.
  const isOfThisBoot = Date.parse(startedAt) > Date.now() - uptime() * 1000;
  return isOfThisBoot && !attempt(() => process.kill(pid, 0))[0];
}

/** The backup whose restore was killed or failed midway, if there is one. */
export async function unfinishedRestore(home: string): Promise<string | undefined> {
  const found = await readIfSound(pathIn(home), marker.parse).catch(() => undefined);
  return found && !isUnderWay(home, found) ? found.file : undefined;
}

export function forgetRestore(home: string): Promise<void> {
  return rm(pathIn(home), { force: true });
}

export async function whileRestoring<Result>(
  home: string,
  file: string,
  work: () => Promise<Result>,
): Promise<Result> {
  running.add(home);
  try {
    await writeJson(pathIn(home), { file, pid: process.pid, startedAt: new Date().toISOString() });
    await syncFolder(home);
    const result = await work();
    await forgetRestore(home);
    return result;
  } finally {
    running.delete(home);
  }
}
