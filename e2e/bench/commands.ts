/** What the benchmarks of whole commands share. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { median, range } from "es-toolkit";
import { timed } from "../support/bench.ts";
import { runCli } from "../support/cli.ts";

const ROUNDS = 3;
export const TEXT = "Keeps the lighthouse, and a diary of every ship that did not come. ".repeat(15);

/** Gives each test of the calling file a folder of its own, and paths in that. */
export function scratchPaths(): (name: string) => string {
  let scratch: string;
  test.beforeEach(() => {
    scratch = mkdtempSync(join(tmpdir(), "command-bench-"));
  });
  test.afterEach(() => rmSync(scratch, { recursive: true }));
  return (name) => join(scratch, name);
}

/** Each part is given the same folder, which does not exist at first. Only `run` is timed. */
export interface Work {
  prepare?(folder: string): unknown;
  run(folder: string): unknown;
  verify?(folder: string): unknown;
}

/** The median time of each work. They take turns, and each starts with no earlier writes left to flush. */
export async function compare(folder: string, ...works: Work[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (const round of range(ROUNDS)) {
    for (const [index, { prepare, run, verify }] of works.entries()) {
      await prepare?.(folder);
      execFileSync("sync");
      times[index].push(await timed(() => run(folder)));
      if (round === 0) await verify?.(folder);
      rmSync(folder, { recursive: true });
    }
  }
  return times.map(median);
}

export const seconds = (...times: number[]): string =>
  times.map((ms) => `${(ms / 1000).toFixed(2)} s`).join(" against ");

/** The whole command, from the start of its process to its exit. Gives what it printed as notes. */
export async function importAll(home: string, path: string, count: number, env = {}): Promise<string> {
  const { stdout, stderr } = await runCli(home, ["import", path, "--json"], env);
  expect(stdout.match(/"outcome": ?"added"/g)).toHaveLength(count);
  return stderr;
}

/** Every stored file is sound, and none that a record names is missing. */
export async function expectSound(home: string): Promise<void> {
  expect(await runCli(home, ["check"])).toMatchObject({ code: 0, stderr: "" });
}

export function writeSillyTavernBackup(path: string, count: number): string {
  const byKey = (value) => Object.fromEntries(range(count).map((index) => [`${index}.png`, value(index)]));
  const backup = {
    personas: byKey((index) => `Keeper ${index}`),
    persona_descriptions: byKey((index) => ({ description: `${index}. ${TEXT}`, position: 0 })),
  };
  writeFileSync(path, JSON.stringify(backup, null, 2));
  return path;
}
