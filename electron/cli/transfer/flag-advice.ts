import { CHARACTER_REFUSAL, UNREAD_TEXTS } from "../../../shared/reports/import-report.ts";

/** Follows each refusal that a flag would lift with that flag. `verb` is what the command does to a file. */
export function withFlagAdvice(error: string, verb: "read" | "import"): string {
  return error
    .replaceAll(CHARACTER_REFUSAL, `$& Add --as-persona to ${verb} it as one.`)
    .replaceAll(UNREAD_TEXTS, "$& Add --text-files to take them for personas.");
}
