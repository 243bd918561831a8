import { countOf, countOfEntries, withVariantName } from "../../../shared/library/wording.ts";
import type { LorebookSummary } from "../../../shared/lorebook/lorebook.ts";
import { conflictLabels } from "../../../shared/merge/conflict.ts";
import {
  CHARACTER_REFUSAL,
  type FileResult,
  type ImportChoice,
  type LorebookResult,
  type PersonaOutcome,
  type PersonaResult,
} from "../../../shared/reports/import-report.ts";
import { importFiles } from "../../use-cases/import.ts";
import { EXIT_FAILED, type JsonFlag, printResult, shortId } from "../output.ts";
import { untilInterrupted, withStudio } from "../with-studio.ts";
import { withFlagAdvice } from "./flag-advice.ts";

interface ImportFlags extends JsonFlag {
  asPersona?: boolean;
  textFiles?: boolean;
  update?: boolean;
  keepBoth?: boolean;
}

const OUTCOMES: Partial<Record<PersonaOutcome, string>> = {
  added: "added",
  updated: "updated; the old version is in its history",
  same: "skipped: already in the library",
  different: "not imported: the library has a different copy. Add --update or --keep-both",
  character: "not imported",
};

function personaLine({
  id = "",
  name,
  variant,
  outcome,
  conflicts = [],
  conflictNames,
}: Omit<PersonaResult, "key">): string {
  const winner = outcome === "updated" ? "the file won" : "the file would win";
  const fields = conflicts.length
    ? `. Changed on both sides, where ${winner}: ${conflicts.map((field) => conflictNames?.[field] ?? field).join(", ")}`
    : "";
  return `  ${shortId(id)}  ${withVariantName(name, variant)}: ${OUTCOMES[outcome]}${fields}`;
}

type ListedLorebook = LorebookSummary & Pick<PersonaResult, "outcome" | "conflicts">;

/** A lorebook file has its lorebook's `id`, `name` and `entryCount` at the top, as in `lorebooks list`. */
type FileJson = Omit<FileResult, "name" | "lorebooks"> &
  Partial<ListedLorebook> & { lorebooks: ListedLorebook[] };

function listed({ id, name, entryCount, outcome, conflicts }: LorebookResult): ListedLorebook {
  return { id, name, entryCount, outcome, conflicts: conflicts && conflictLabels(conflicts) };
}

function lorebookLine({ name, entryCount, ...rest }: ListedLorebook): string {
  return personaLine({ ...rest, name: `the lorebook “${name}”, ${countOfEntries(entryCount)}` });
}

function asJson({ path, format, personas, lorebooks, lorebook, warnings, error }: FileResult): FileJson {
  const isRefused = personas.some(({ outcome }) => outcome === "character");
  const failure = isRefused ? CHARACTER_REFUSAL : error;
  return {
    path,
    format,
    personas: isRefused
      ? []
      : personas.map(({ id, key, name, variant, outcome, conflicts, conflictNames }) => ({
          id,
          key,
          name,
          variant,
          outcome,
          conflicts,
          conflictNames,
        })),
    lorebook,
    ...(lorebook && lorebooks.map(listed)[0]),
    lorebooks: lorebooks.map(listed),
    warnings,
    error: failure && withFlagAdvice(failure, "import"),
  };
}

export async function importCommand(paths: string[], flags: ImportFlags): Promise<void> {
  const flagged = { "as-persona": flags.asPersona, update: flags.update, "keep-both": flags.keepBoth };
  const choices = (Object.keys(flagged) as ImportChoice[]).filter((choice) => flagged[choice]);
  const signal = untilInterrupted();
  const report = await withStudio((studio) =>
    importFiles(studio, { paths, choices, textFiles: flags.textFiles }, signal),
  );
  const results = report.files.map(asJson);
  if (report.isCancelled || results.some(({ error }) => error)) process.exitCode = EXIT_FAILED;
  const passedOver = report.hasUnreadTexts
    ? ". Some may be personas: --text-files takes them."
    : " with no persona.";
  printResult(flags, results, () =>
    results
      .flatMap(({ path, personas, lorebooks, warnings, error }) => [
        path,
        ...personas.map(personaLine),
        ...lorebooks.map(lorebookLine),
        ...warnings.map((warning) => `  warning: ${warning}`),
        ...(error ? [`  error: ${error}`] : []),
      ])
      .concat(report.passedOver ? [`Passed over ${countOf(report.passedOver, "file")}${passedOver}`] : [])
      .concat(report.isCancelled ? ["Cancelled. What is listed was imported."] : [])
      .join("\n"),
  );
}
