/** Runs users' regular expressions in the apps' own engine, under a clock that can stop them. */
import { createContext, Script } from "node:vm";
import type { PatternRunner } from "../../shared/lorebook/scan-types.ts";

/** A sound pattern needs microseconds. */
const PATTERN_MS = 100;
const SCAN_MS = 1000;
const REMEMBERED = 1000;

const context = createContext({ work: undefined });
const script = new Script("work()");
/** By pattern, the length of the text on which it was stopped, so that typing on does not pay for it again. */
const stoppedAt = new Map<string, number>();

/** A busy machine must not make a pattern look slow, so the time that counts is the processor's. */
function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function remember(pattern: RegExp, text: string): void {
  if (stoppedAt.size >= REMEMBERED) stoppedAt.clear();
  stoppedAt.set(String(pattern), text.length);
}

/** One for each scan, whose patterns share `SCAN_MS`. */
export function patternRunner(): PatternRunner {
  let spent = 0;
  return (searches) => {
    const ends: ReturnType<PatternRunner> = [];
    context.work = (): void => {
      for (const { pattern, text } of searches.slice(ends.length)) {
        if (text.length >= (stoppedAt.get(String(pattern)) ?? Infinity)) ends.push("stopped");
        else {
          pattern.lastIndex = 0;
          const match = pattern.exec(text);
          ends.push(match ? match.index + match[0].length : "no-match");
        }
      }
    };
    let onThisOne = 0;
    while (ends.length < searches.length && spent < SCAN_MS) {
      const [first, start] = [ends.length, processorMs()];
      let hasFailed = false;
      try {
        script.runInContext(context, { timeout: PATTERN_MS });
      } catch (error) {
        // The engine also gives up by itself, on a pattern that is too large or too deep.
        hasFailed = (error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT";
      }
      const used = processorMs() - start;
      spent += used;
      onThisOne = ends.length === first ? onThisOne + used : 0;
      const stuck = searches[ends.length];
      if (stuck && (hasFailed || onThisOne > PATTERN_MS / 2)) {
        remember(stuck.pattern, stuck.text);
        ends.push("stopped");
        onThisOne = 0;
      }
    }
    context.work = undefined;
    return searches.map((_, index) => ends[index] ?? "stopped");
  };
}
