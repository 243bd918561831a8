import { countBy } from "es-toolkit";
import { countOf } from "../../shared/library/wording.ts";
import type {
  FileResult,
  ImportReport,
  PersonaOutcome,
  PersonaResult,
} from "../../shared/reports/import-report.ts";

/** Something in a report that waits for the user: a held-back persona, or a plain picture. */
export interface Question {
  file: FileResult;
  persona?: PersonaResult;
}

export const isHeldBack = ({ outcome }: PersonaResult): boolean =>
  outcome === "character" || outcome === "different";

export function questionsIn({ files }: ImportReport): Question[] {
  return files.flatMap((file) =>
    file.isPicture ? [{ file }] : file.personas.filter(isHeldBack).map((persona) => ({ file, persona })),
  );
}

/** The report with the results of a later choice in place. */
export function withAnswers(report: ImportReport, answers: ImportReport): ImportReport {
  const byPath = new Map(answers.files.map((file) => [file.path, file]));
  const files = report.files.map((file) => {
    const answered = byPath.get(file.path);
    if (!answered) return file;
    const byKey = new Map(answered.personas.map((persona) => [persona.key, persona]));
    return {
      ...file,
      error: answered.error,
      personas: file.personas.map((persona) => byKey.get(persona.key) ?? persona),
    };
  });
  return { ...report, files };
}

export function summarise({ files, passedOver, isCancelled }: ImportReport): string {
  const counts: Partial<Record<PersonaOutcome, number>> = countBy(
    files.flatMap(({ personas }) => personas),
    ({ outcome }) => outcome,
  );
  const failed = files.filter(({ error, isPicture }) => error && !isPicture).length;
  const books = files.filter(({ lorebook }) => lorebook).length;
  const waiting = (counts.character ?? 0) + (counts.different ?? 0);
  const parts = [
    counts.added && `${countOf(counts.added)} added`,
    counts.updated && `${counts.updated} updated`,
    counts.same && `${counts.same} already in your library`,
    books && `${countOf(books, "lorebook")} stored`,
    waiting && `${waiting} waiting for your choice`,
    failed && `${countOf(failed, "file")} not imported`,
    passedOver && `${countOf(passedOver, "other file")} passed over`,
  ];
  return `${isCancelled ? "Cancelled. " : ""}${parts.filter(Boolean).join(", ") || "Nothing was imported"}.`;
}
