/** What every command shares: `--json`, and exit codes 0 (success), 1 (a failed input) and 2 (usage). */
import { stripVTControlCharacters } from "node:util";
import { Option } from "commander";
import { messageOf, StudioError } from "../../shared/studio-error.ts";

export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

export interface JsonFlag {
  json?: boolean;
}

export function jsonOption(): Option {
  return new Option("--json", "print only JSON on standard output");
}

/** Enough of an id to be unique in any real library. Every command takes the start of one. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** Text from a file must not be able to drive the terminal. */
function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Prints `value` under `--json`, and otherwise what `forPeople` makes of it. */
export function printResult<Value>(
  { json }: JsonFlag,
  value: Value,
  forPeople: (value: Value) => string,
): void {
  const text = json ? JSON.stringify(value, null, 2) : printable(forPeople(value));
  if (text) process.stdout.write(`${text}\n`);
}

/** A remark on standard error, where it cannot spoil JSON. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Names a failed input and sets the exit code; the command carries on with the others. */
export function reportFailure(error: unknown, subject?: string): void {
  printNote(`error: ${subject ? `${subject}: ` : ""}${messageOf(error)}`);
  process.exitCode = error instanceof StudioError && error.code === "usage" ? EXIT_USAGE : EXIT_FAILED;
}

/** Thrown from a command, it ends the run with exit code 2. */
export function usageError(message: string): StudioError {
  return new StudioError("usage", message);
}
