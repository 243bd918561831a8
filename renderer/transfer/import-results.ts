/** Import reports as the one flat list that the window shows. */
import { countBy, partition, sortBy } from "es-toolkit";
import { countOf } from "../../shared/library/wording.ts";
import type {
  FileResult,
  ImportReport,
  LorebookResult,
  PersonaResult,
} from "../../shared/reports/import-report.ts";

/** In the order in which they are listed. */
const KINDS = [
  "different",
  "character",
  "guess",
  "picture",
  "updated",
  "failed",
  "warning",
  "added",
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
  lorebook?: LorebookResult;
  warning?: string;
}

export interface ImportResults extends Omit<ImportReport, "files"> {
  /** The latest. */
  job: string;
  entries: Entry[];
}

export const isWaiting = ({ kind }: Entry): boolean =>
  ["different", "character", "guess", "picture"].includes(kind);

/** The persona or lorebook that a row is about. */
export const subjectOf = ({ persona, lorebook }: Entry): PersonaResult | LorebookResult | undefined =>
  persona ?? lorebook;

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
      ...file.lorebooks.map((lorebook) => ({ ...entry(lorebook.outcome, lorebook.key), lorebook })),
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
    entriesOf(job, answers)
      .filter(subjectOf)
      .map((entry) => [entry.id, entry]),
  );
  const entries = results.entries.map((entry) => answered.get(entry.id) ?? entry);
  // A persona that waited brings its lorebooks only now.
  const listed = new Set(entries.map(({ id }) => id));
  const brought = [...answered.values()].filter(({ id, lorebook }) => lorebook && !listed.has(id));
  return { ...results, entries: [...entries, ...brought] };
}

export function summarise({ entries, passedOver, isCancelled }: ImportResults): string {
  const [lorebooks = {}, counts = {}]: Partial<Record<EntryKind, number>>[] = partition(
    entries,
    ({ lorebook }) => lorebook !== undefined,
  ).map((part) => countBy(part, ({ kind }) => kind));
  const waiting =
    (counts.character ?? 0) + (counts.guess ?? 0) + (counts.different ?? 0) + (lorebooks.different ?? 0);
  const parts = [
    counts.added && `${countOf(counts.added)} added`,
    counts.updated && `${counts.updated} updated`,
    counts.same && `${counts.same} already in your library`,
    lorebooks.added && `${countOf(lorebooks.added, "lorebook")} added`,
    lorebooks.updated && `${countOf(lorebooks.updated, "lorebook")} updated`,
    lorebooks.same && `${countOf(lorebooks.same, "lorebook")} already in your library`,
    waiting && `${waiting} waiting for your choice`,
    counts.failed && `${countOf(counts.failed, "file")} not imported`,
    passedOver && `${countOf(passedOver, "other file")} passed over`,
  ];
  return `${isCancelled ? "Cancelled. " : ""}${parts.filter(Boolean).join(", ") || "Nothing was imported"}.`;
}
