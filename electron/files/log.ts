import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const MAX_LOG_BYTES = 1024 * 1024;

/** `what` must be our own words: no persona text, no names, no keys. */
export interface Log {
  path: string;
  info(what: string): void;
  /** Records the error's kind and stack. Its message is left out, because parsers quote their input. */
  error(what: string, error?: unknown): void;
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const { code } = error as NodeJS.ErrnoException;
  const frames = (error.stack ?? "")
    .replace(error.message, "")
    .split("\n")
    .filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line));
  return [`: ${error.name}${code ? ` (${code})` : ""}`, ...frames].join("\n");
}

export function openLog(home: string): Log {
  const path = join(home, "logs", "studio.log");
  const write = (level: string, text: string): void => {
    try {
      mkdirSync(dirname(path), { recursive: true });
      appendFileSync(path, `${new Date().toISOString()} ${level} ${text}\n`);
      if (statSync(path).size > MAX_LOG_BYTES) renameSync(path, `${path}.old`);
    } catch {
      // A full disk is when errors come, and logging one must not raise another.
    }
  };
  return {
    path,
    info: (what) => write("info", what),
    error: (what, error) => write("error", what + describe(error)),
  };
}
