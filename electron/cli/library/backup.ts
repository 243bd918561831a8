import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { countOf, describeRestore } from "../../../shared/library/wording.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { backUpLibrary, restoreLibrary } from "../../use-cases/backup.ts";
import { type JsonFlag, printResult, reportFailure } from "../output.ts";
import { withStudio } from "../with-studio.ts";

export async function backup(path: string, flags: JsonFlag & { force?: boolean }): Promise<void> {
  const file = resolve(path);
  if (existsSync(file) && !flags.force)
    throw new StudioError("exists", `${file} already exists. Pass --force to replace it.`);
  const result = await withStudio((studio) => backUpLibrary(studio, { file }));
  printResult(flags, result, ({ personas }) => `Backed up ${countOf(personas)} to ${file}`);
  for (const problem of result.damaged) reportFailure(problem.reason, problem.file);
}

export async function restore(path: string, flags: JsonFlag): Promise<void> {
  const report = await withStudio((studio) => restoreLibrary(studio, { file: resolve(path) }));
  printResult(flags, report, describeRestore);
  for (const { file, reason } of report.damaged) reportFailure(reason, file);
}
