/** Runs users' regular expressions in the apps' own engine, under a clock that can stop them. */

import { createContext, Script } from "node:vm";
import { partition } from "es-toolkit";
import type { PatternRunner } from "../../shared/lorebook/scan-types.ts";

/** A sound pattern needs microseconds. */
const PATTERN_MS = 100;
/** For one that was stopped before: enough for a text that suits it, and little to pay at each key. */
const SUSPECT_MS = 10;
const SCAN_MS = 1000;
const REMEMBERED = 1000;

const context = createContext({ work: undefined });
const script = new Script("work()");
const suspects = new Set<string>();

/** A busy machine must not make a pattern look slow, so the time that counts is the processor's. */
function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function endOf({ pattern, text }: Parameters<PatternRunner>[0][number]): number | "no-match" {
  pattern.lastIndex = 0;
  const match = pattern.exec(text);
  return match ? match.index + match[0].length : "no-match";
}

/** `failed`: the engine gave up by itself, on a pattern that is too large or too deep. */
function runFor(timeout: number, work: () => void): "done" | "cut-off" | "failed" {
  context.work = work;
  try {
    script.runInContext(context, { timeout });
    return "done";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? "cut-off" : "failed";
  } finally {
    context.work = undefined;
  }
}

/** One for each scan, whose patterns share `SCAN_MS`. */
export function patternRunner(): PatternRunner {
  let spent = 0;
  return (searches) => {
    const ends: ReturnType<PatternRunner> = searches.map(() => "stopped");
    const [doubted, trusted] = partition([...searches.entries()], ([, { pattern }]) =>
      suspects.has(String(pattern)),
    );
    // Suspects come last, so that they cannot use up the time of the others.
    for (const [queue, limit] of [
      [trusted, PATTERN_MS],
      [doubted, SUSPECT_MS],
    ] as const) {
      let [next, onThisOne] = [0, 0];
      while (next < queue.length && spent < SCAN_MS) {
        const [first, start] = [next, processorMs()];
        const outcome = runFor(limit, () => {
          for (const [index, search] of queue.slice(next)) {
            ends[index] = endOf(search);
            next++;
          }
        });
        const used = processorMs() - start;
        spent += used;
        onThisOne = next === first ? onThisOne + used : 0;
        const stuck = queue[next]?.[1];
        if (stuck && (outcome === "failed" || onThisOne > limit / 2)) {
          if (suspects.size >= REMEMBERED) suspects.clear();
          suspects.add(String(stuck.pattern));
          [next, onThisOne] = [next + 1, 0];
        }
      }
    }
    return ends;
  };
}
