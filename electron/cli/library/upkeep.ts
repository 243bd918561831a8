import type { DailyBackup } from "../../../shared/library/safekeeping.ts";
import { countOf, describeCheck, HOW_TO_MEND } from "../../../shared/library/wording.ts";
import {
  checkWholeLibrary,
  chooseDailyBackupFolder,
  dailyBackupStatus,
  isDailyBackupDue,
  makeDailyBackup,
} from "../../use-cases/upkeep.ts";
import { type JsonFlag, printNote, printResult, reportFailure } from "../output.ts";
import { withStudio } from "../with-studio.ts";

export async function check(flags: JsonFlag): Promise<void> {
  const report = await withStudio((studio) => checkWholeLibrary(studio));
  printResult(flags, report, describeCheck);
  for (const { file, reason } of report.damaged) reportFailure(reason, file);
  if (report.damaged.length) printNote(HOW_TO_MEND);
  for (const file of report.conflictCopies)
    printNote(`note: ${file} is a sync client's conflict copy. The window offers to merge it.`);
}

function describeDaily({ folder, days }: DailyBackup): string {
  if (!folder) return "Daily backups are off. Pass --folder to turn them on.";
  return `${folder} holds ${countOf(days.length, "daily backup")}${days.length ? `, the last from ${days.at(-1)}` : ""}.`;
}

export function dailyBackup(flags: JsonFlag & { folder?: string; off?: boolean }): Promise<void> {
  return withStudio(async (studio) => {
    const folder = flags.off ? null : flags.folder;
    if (folder !== undefined) await chooseDailyBackupFolder(studio, { folder });
    const report = (await isDailyBackupDue(studio, {})) ? await makeDailyBackup(studio) : undefined;
    printResult(flags, await dailyBackupStatus(studio), describeDaily);
    for (const { file, reason } of report?.damaged ?? []) reportFailure(reason, file);
  });
}
