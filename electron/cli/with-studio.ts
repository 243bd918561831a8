import { constants } from "node:os";
import { interruptedRestore, openStudio } from "../use-cases/open-studio.ts";
import { resolveEachId } from "../use-cases/personas.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { printNote, reportFailure } from "./output.ts";

/** Opens the user's library for the length of one command. */
export async function withStudio<Result>(use: (studio: Studio) => Promise<Result>): Promise<Result> {
  const studio = await openStudio();
  try {
    return await use(studio);
  } finally {
    const file = await interruptedRestore(studio);
    if (file) {
      printNote(
        `note: The restore of ${file} did not finish. Restore it again, or delete restoring.json in the library.`,
      );
    }
    await studio.close();
  }
}

/** An id that fits no persona, or a damaged one, is reported, and the others are still done. */
export async function resolveIds(studio: Studio, typed: string[]): Promise<string[]> {
  const ids = new Set<string>();
  for (const [error, id] of await resolveEachId(studio, typed)) {
    if (id) ids.add(id);
    else reportFailure(error);
  }
  return [...ids];
}

/** For a command that builds a board: death by a signal would skip the exit hook that stops ffmpeg. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** Lets a command end its step. The listener stays, as the lock library ends a process that has no other. */
export function untilInterrupted(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"] as const)
    process.on(signal, () =>
      stop.signal.aborted ? process.exit(128 + constants.signals[signal]) : stop.abort(),
    );
  return stop.signal;
}
