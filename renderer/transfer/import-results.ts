/** Import reports as the one flat list that the window shows. */
import { countBy, sortBy } from "es-toolkit";
import { countOf } from "../../shared/library/wording.ts";
import type { FileResult, ImportReport, PersonaResult } from "../../shared/reports/import-report.ts";

/** In the order in which they are listed. */
const KINDS = [
  "different",
  "character",
  "picture",
  "updated",
  "failed",
  "warning",
  "added",
  "lorebook",
  "same",
] as const;
export type EntryKind = (typeof KINDS)[number];

export interface Entry {
  /** The same for the same thing in the same file, whichever job met it. */
  id: string;
  job: string;
  kind: EntryKind;
  file: FileResult;
  persona?: PersonaResult;
  warning?: string;
}

export interface ImportResults extends Omit<ImportReport, "files"> {
  /** The latest. */
  job: string;
  entries: Entry[];
}

export const isWaiting = ({ kind }: Entry): boolean => ["different", "character", "picture"].includes(kind);

function entriesOf(job: string, { files }: ImportReport): Entry[] {
  return files.flatMap((file) => {
    const entry = (kind: EntryKind, ...key: unknown[]): Entry => ({
      id: JSON.stringify([file.path, ...key]),
      job,
      kind,
      file,
    });
    return [
      ...file.personas.map((persona) => ({ ...entry(persona.outcome, persona.key), persona })),
      ...(file.error ? [entry(file.isPicture ? "picture" : "failed")] : []),
      ...(file.lorebook ? [entry("lorebook")] : []),
      ...file.warnings.map((warning, index) => ({ ...entry("warning", index), warning })),
    ];
  });
}

/** A new report, with the choices that still wait from the ones before it. */
export function resultsOf(job: string, report: ImportReport, earlier: ImportResults | null): ImportResults {
  const entries = entriesOf(job, report);
  const ids = new Set(entries.map(({ id }) => id));
  const kept = earlier?.entries.filter((entry) => isWaiting(entry) && !ids.has(entry.id)) ?? [];
  const { passedOver, isCancelled } = report;
  return {
    job,
    passedOver,
    isCancelled,
    entries: sortBy([...kept, ...entries], [({ kind }) => KINDS.indexOf(kind)]),
  };
}

/** The results with the outcome of a choice in place. No row moves. */
export function withAnswers(results: ImportResults, job: string, answers: ImportReport): ImportResults {
  const answered = new Map(
    entriesOf(job, answers).flatMap((entry) => (entry.persona ? [[entry.id, entry]] : [])),
  );
  return { ...results, entries: results.entries.map((entry) => answered.get(entry.id) ?? entry) };
}

export function summarise({ entries, passedOver, isCancelled }: ImportResults): string {
  const counts: Partial<Record<EntryKind, number>> = countBy(entries, ({ kind }) => kind);
  const waiting = (counts.character ?? 0) + (counts.different ?? 0);
  const parts = [
    counts.added && `${countOf(counts.added)} added`,
    counts.updated && `${counts.updated} updated`,
    counts.same && `${counts.same} already in your library`,
    counts.lorebook && `${countOf(counts.lorebook, "lorebook")} stored`,
    waiting && `${waiting} waiting for your choice`,
    counts.failed && `${countOf(counts.failed, "file")} not imported`,
    passedOver && `${countOf(passedOver, "other file")} passed over`,
  ];
  return `${isCancelled ? "Cancelled. " : ""}${parts.filter(Boolean).join(", ") || "Nothing was imported"}.`;
}
