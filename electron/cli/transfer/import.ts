import { countOf } from "../../../shared/library/wording.ts";
import {
  CHARACTER_REFUSAL,
  type FileResult,
  type ImportChoice,
  type PersonaOutcome,
  type PersonaResult,
} from "../../../shared/reports/import-report.ts";
import { importFiles } from "../../use-cases/import.ts";
import { EXIT_FAILED, type JsonFlag, printResult, shortId } from "../output.ts";
import { withStudio } from "../with-studio.ts";

interface ImportFlags extends JsonFlag {
  asPersona?: boolean;
  update?: boolean;
  keepBoth?: boolean;
}

const OUTCOMES: Record<PersonaOutcome, string> = {
  added: "added",
  updated: "updated; the old version is in its history",
  same: "skipped: already in the library",
  different: "not imported: the library has a different copy. Add --update or --keep-both",
  character: "not imported",
};

function personaLine({ id = "", name, outcome, conflicts = [] }: PersonaResult): string {
  const fields = conflicts.length ? `. Changed on both sides: ${conflicts.join(", ")}` : "";
  return `  ${shortId(id)}  ${name}: ${OUTCOMES[outcome]}${fields}`;
}

function asJson({ path, format, personas, lorebook, warnings, error }: FileResult): Omit<FileResult, "name"> {
  const isRefused = personas.some(({ outcome }) => outcome === "character");
  return {
    path,
    format,
    personas: isRefused
      ? []
      : personas.map(({ id, key, name, outcome, conflicts }) => ({ id, key, name, outcome, conflicts })),
    lorebook,
    warnings,
    error: isRefused ? `${CHARACTER_REFUSAL} Add --as-persona to import it as one.` : error,
  };
}

export async function importCommand(paths: string[], flags: ImportFlags): Promise<void> {
  const flagged = { "as-persona": flags.asPersona, update: flags.update, "keep-both": flags.keepBoth };
  const choices = (Object.keys(flagged) as ImportChoice[]).filter((choice) => flagged[choice]);
  const stop = new AbortController();
  process.once("SIGINT", () => stop.abort());
  const report = await withStudio((studio) => importFiles(studio, { paths, choices }, stop.signal));
  const results = report.files.map(asJson);
  if (report.isCancelled || results.some(({ error }) => error)) process.exitCode = EXIT_FAILED;
  printResult(flags, results, () =>
    results
      .flatMap(({ path, personas, lorebook, warnings, error }) => [
        path,
        ...personas.map(personaLine),
        ...(lorebook ? [`  stored as the lorebook “${lorebook}”`] : []),
        ...warnings.map((warning) => `  warning: ${warning}`),
        ...(error ? [`  error: ${error}`] : []),
      ])
      .concat(report.passedOver ? [`Passed over ${countOf(report.passedOver, "file")} with no persona.`] : [])
      .concat(report.isCancelled ? ["Cancelled. What is listed was imported."] : [])
      .join("\n"),
  );
}
