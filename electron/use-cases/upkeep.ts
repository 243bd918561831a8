/** Keeping the library sound: checks, daily backups, and what a sync client or a kill left behind. */
import { z } from "zod";
import { adoptConflictCopy, listConflictCopies } from "../library/conflict-copies.ts";
import { checkLibrary, sweepLibrary } from "../library/safekeeping/check.ts";
import { DailyBackups } from "../library/safekeeping/daily-backup.ts";
import { forgetRestore } from "../library/safekeeping/restore-marker.ts";
import { defineUseCase, perStudio, type Studio } from "./use-case.ts";

const dailyOf = perStudio(({ library }: Studio) => new DailyBackups(library));

export const checkWholeLibrary = defineUseCase(z.void(), ({ library }) => checkLibrary(library));

export const sweepUp = defineUseCase(z.void(), ({ library }) => sweepLibrary(library));

export const conflictCopies = defineUseCase(z.void(), ({ library }) => listConflictCopies(library));

export const adoptCopy = defineUseCase(z.object({ file: z.string() }), ({ library }, { file }) =>
  adoptConflictCopy(library, file),
);

export const dismissUnfinishedRestore = defineUseCase(z.void(), ({ home }) => forgetRestore(home));

export const dailyBackupStatus = defineUseCase(z.void(), (studio) => dailyOf(studio).status());

export const chooseDailyBackupFolder = defineUseCase(
  z.object({ folder: z.string().min(1).nullable() }),
  (studio, { folder }) => dailyOf(studio).choose(folder),
);

export const isDailyBackupDue = defineUseCase(
  z.object({ again: z.boolean().default(false) }),
  (studio, { again }) => dailyOf(studio).isDue(again),
);

export const makeDailyBackup = defineUseCase(z.void(), (studio) => dailyOf(studio).make());
