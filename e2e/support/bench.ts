import { expect } from "@playwright/test";

type Goal = { atMost: number } | { atLeast: number };

/** Prints a figure against its goal. A miss fails the benchmark, after its other figures are printed. */
export function report(name: string, value: number, goal: Goal, { unit = "x", detail = "" } = {}): void {
  const isMet = "atMost" in goal ? value <= goal.atMost : value >= goal.atLeast;
  const wanted = "atMost" in goal ? `at most ${goal.atMost}` : `at least ${goal.atLeast}`;
  const line = `${name}: ${Number(value.toPrecision(3))}${unit} (goal: ${wanted}${unit})`;
  console.log(`${isMet ? "met   " : "MISSED"}  ${line}${detail && `  [${detail}]`}`);
  expect.soft(isMet, line).toBe(true);
}

/** How many milliseconds `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
