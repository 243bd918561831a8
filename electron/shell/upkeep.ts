import pLimit from "p-limit";
import { dailyBackupStatus, isDailyBackupDue, makeDailyBackup, sweepUp } from "../use-cases/upkeep.ts";
import type { ShellContext } from "./context.ts";

const UPKEEP_EVERY_MS = 3_600_000;

/** Sweeps, and makes the daily backup, from now on. Returns how to have a turn at once. */
export function startUpkeep(context: ShellContext): () => Promise<void> {
  const { work, log, emit, onQuit } = context;
  const inTurn = pLimit(1);
  const backUpIfDue = (again = false): Promise<void> =>
    inTurn(async () => {
      // The status has the cause.
      if (await isDailyBackupDue(context, { again }))
        await work.track("Backing up", () =>
          makeDailyBackup(context).catch((error) => log.error("The daily backup failed", error)),
        );
      emit("dailyBackup.changed", await dailyBackupStatus(context));
    });
  const turn = (): void =>
    void backUpIfDue()
      .then(() => sweepUp(context))
      .catch((error) => log.error("The upkeep failed", error));
  const timer = setInterval(turn, UPKEEP_EVERY_MS);
  onQuit(() => clearInterval(timer));
  turn();
  return () => backUpIfDue(true);
}
