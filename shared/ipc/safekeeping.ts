import { z } from "zod";
import type {
  AdoptedCopy,
  BackupReport,
  CheckReport,
  ConflictCopy,
  DailyBackup,
  RestoreReport,
} from "../library/safekeeping.ts";
import { call } from "./declare.ts";

export const safekeepingCalls = {
  /** Asks where to save; null when the user cancels. The report has only the file's name. */
  "library.backUp": call().returns<BackupReport | null>(),
  /** Asks for a backup and merges it in; null when the user cancels. */
  "library.restore": call().returns<RestoreReport | null>(),
  /** Runs the restore that was cut short again. */
  "library.finishRestore": call().returns<RestoreReport | null>(),
  "library.dismissRestore": call().returns<void>(),
  "library.check": call().returns<CheckReport>(),
  "library.conflictCopies": call().returns<ConflictCopy[]>(),
  "library.adoptCopy": call(z.object({ file: z.string() })).returns<AdoptedCopy>(),
  "dailyBackup.status": call().returns<DailyBackup>(),
  /** Asks for the folder, and starts today's backup there. */
  "dailyBackup.choose": call().returns<void>(),
  "dailyBackup.retry": call().returns<void>(),
  "dailyBackup.turnOff": call().returns<void>(),
};

export interface SafekeepingEvents {
  "dailyBackup.changed": DailyBackup;
}
