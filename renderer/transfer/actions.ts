import { groupBy, sumBy } from "es-toolkit";
import type { Grant } from "../../shared/ipc/declare.ts";
import { countOf, countOfEntries } from "../../shared/library/wording.ts";
import type { Side } from "../../shared/merge/conflict.ts";
import type { ExportOptions } from "../../shared/reports/export-plan.ts";
import type {
  ImportChoice,
  ImportReport,
  LorebookResult,
  PersonaResult,
} from "../../shared/reports/import-report.ts";
import { guessName } from "../../shared/writing/guess-name.ts";
import { noteFinal, undoably } from "../actions/undoably.ts";
import { invoke, onEvent } from "../bridge.ts";
import { together, undoOrder } from "../documents/undo-order.ts";
import { variantOnShow } from "../editor/draft-store.ts";
import { lorebookArrivalOf, showArrival } from "../lorebooks/lorebook-actions.ts";
import { openPersona } from "../shelf/shelf-store.ts";
import { arrivalOf, noteArrival } from "../shelf/trash-actions.ts";
import { toast } from "../ui/toast.ts";
import { type Entry, isWaiting, resultsOf, subjectOf, withAnswers } from "./import-results.ts";
import { closeTransfer, showTransfer, useTransfer } from "./transfer-store.ts";

/** A quick import is over before a progress dialog could be read. */
const PROGRESS_AFTER_MS = 600;

const SETTLED = ["added", "updated", "same"] as const;
const isSettled = ({ outcome }: PersonaResult): boolean => SETTLED.some((each) => each === outcome);

const idsOf = ({ files }: ImportReport, outcome: PersonaResult["outcome"]): string[] =>
  files.flatMap(({ personas }) => personas.flatMap((each) => (each.outcome === outcome && each.id) || []));

const lorebookIdsOf = ({ files }: ImportReport, outcome: LorebookResult["outcome"]): string[] =>
  files.flatMap(({ lorebooks }) => lorebooks.flatMap((each) => (each.outcome === outcome ? each.id : [])));

/** Those that came with an update stay: updating again would not take them out of the trash. */
function lorebooksToUndo(report: ImportReport): string[] {
  const files = report.files.filter(({ personas }) => personas.every(({ outcome }) => outcome !== "updated"));
  return lorebookIdsOf({ ...report, files }, "added");
}

/** One drop is one undo step. */
function noteImport(report: ImportReport): void {
  const added = idsOf(report, "added");
  if (added.length) undoOrder.record(together(lorebookArrivalOf(lorebooksToUndo(report)), arrivalOf(added)));
  else if (idsOf(report, "updated").length)
    noteFinal("That import cannot be undone. History has whatever it replaced.");
  else if (lorebookIdsOf(report, "added").length)
    undoOrder.record(lorebookArrivalOf(lorebookIdsOf(report, "added")));
}

/** Opens the file's default persona, or else the first new one. Where only lorebooks came, opens the first of those. */
function openImported(report: ImportReport): void {
  const settled = report.files.flatMap(({ personas }) => personas.filter(isSettled));
  const fresh = settled.filter(({ outcome }) => outcome !== "same");
  const candidates = fresh.length ? fresh : settled;
  const id = (candidates.find(({ isDefault }) => isDefault) ?? candidates[0])?.id;
  const [lorebook] = SETTLED.flatMap((outcome) => lorebookIdsOf(report, outcome));
  if (id) openPersona(id);
  else if (lorebook && !report.files.some(({ personas }) => personas.length)) showArrival(lorebook);
}

/** One file that simply went in needs a sentence, not a dialog. */
function inASentence({ files: [file, ...others], isCancelled }: ImportReport): string | undefined {
  if (!file || others.length || isCancelled || file.error || file.warnings.length) return undefined;
  const { personas, lorebooks } = file;
  const [lorebook] = personas.length ? [] : lorebooks;
  if (lorebook?.outcome === "same") return `The lorebook “${lorebook.name}” is already in your library.`;
  if (lorebook)
    return `Imported the lorebook “${lorebook.name}”, with ${countOfEntries(lorebook.entryCount)}.`;
  if (
    lorebooks.some(({ outcome }) => outcome !== "same") &&
    personas.some(({ outcome }) => outcome !== "added")
  )
    return undefined;
  const subject = personas.length > 1 ? countOf(personas.length) : personas[0]?.name;
  if (personas.every(({ outcome }) => outcome === "added")) return `Imported ${subject}.`;
  if (personas.some(({ outcome }) => outcome !== "same")) return undefined;
  return `${subject} ${personas.length > 1 ? "are" : "is"} already in your library.`;
}

/** With `only`, the id of a persona, all but its own copies are left alone. */
export async function importGrants(grants: Grant[], only?: string): Promise<void> {
  if (!grants.length) return;
  const job = crypto.randomUUID();
  const timer = setTimeout(() => showTransfer({ kind: "importing", job }), PROGRESS_AFTER_MS);
  const stopListening = onEvent("import.progress", (progress) => useTransfer.setState({ progress }));
  const report = await invoke("import.run", { job, only, tokens: grants.map(({ token }) => token) }).finally(
    () => {
      clearTimeout(timer);
      stopListening();
      const { dialog } = useTransfer.getState();
      if (dialog?.kind === "importing" && dialog.job === job) closeTransfer();
    },
  );
  noteImport(report);
  openImported(report);
  const results = resultsOf(job, report, useTransfer.getState().results);
  if (only && !report.isCancelled && !report.files.some(({ error }) => error)) {
    const copies = results.entries.filter(subjectOf);
    if (!copies.length) return toast("This persona is no longer there.", { tone: "info" });
    if (copies.every(({ kind }) => kind === "same")) return toast("Nothing has changed there.");
    return useTransfer.setState({ results: { ...results, entries: copies } });
  }
  const sentence = results.entries.some(isWaiting) ? undefined : inASentence(report);
  if (sentence) toast(sentence);
  useTransfer.setState({ results: sentence ? null : results });
}

/** Acts on waiting personas, each through the job that met it. Gives those that still wait. */
export async function chooseFor(
  entries: Entry[],
  choice: ImportChoice,
  sidesOf: (entry: Entry) => Record<string, Side> | undefined,
): Promise<Entry[]> {
  for (const [job, own] of Object.entries(groupBy(entries, ({ job }) => job))) {
    const personas = own.map((entry) => ({
      path: entry.file.path,
      key: subjectOf(entry)?.key ?? "",
      sides: sidesOf(entry),
    }));
    const answers = await undoably({
      name: choice === "update" ? "the update" : "the import",
      ids: own.flatMap(({ persona }) => persona?.id ?? []),
      run: () => invoke("import.choose", { job, choice, personas }),
      made: (report) => idsOf(report, "added"),
      lorebooks: {
        ids: own.flatMap(({ lorebook }) => (lorebook ? [lorebook.id, ...(lorebook.joinedWith ?? [])] : [])),
        made: lorebooksToUndo,
      },
    });
    useTransfer.setState(({ results }) => ({ results: results && withAnswers(results, job, answers) }));
    openImported(answers);
    if (sumBy(answers.files, (file) => file.personas.length + file.lorebooks.length) < own.length) {
      const failed = answers.files.find(({ error, isPicture }) => error && !isPicture);
      toast(
        failed ? `${failed.name}: ${failed.error}` : "A file has changed since it was read. Drop it again.",
        { tone: "danger" },
      );
    }
  }
  const ids = new Set(entries.map(({ id }) => id));
  return (
    useTransfer.getState().results?.entries.filter((entry) => ids.has(entry.id) && isWaiting(entry)) ?? []
  );
}

export async function pickAndImport(kind: "files" | "folder"): Promise<void> {
  await importGrants(await invoke("import.pick", { kind }));
}

/** A persona's JSON is imported as the file it was copied from; any other text becomes a new persona. */
export function pastedFile(text: string): File | undefined {
  // Chat apps hand JSON over inside a code fence.
  const unfenced = text.trim().replace(/^```\w*\s+(.*)```$/s, "$1");
  return /^\{\s*"/.test(unfenced) ? new File([unfenced], "Pasted text.json") : undefined;
}

export async function createFromText(text: string): Promise<void> {
  const name = guessName(text);
  const id = await invoke("persona.create", {
    draft: { body: { name, content: text.replace(/\r\n?/g, "\n") } },
  });
  noteArrival([id]);
  openPersona(id);
  toast("Made a new persona from the pasted text.");
}

export async function addSamples(): Promise<void> {
  openPersona(await invoke("import.samples"));
}

async function openFor(kind: "export" | "send", ids: string[]): Promise<void> {
  if (!ids.length) return toast("Open or select a persona first.", { tone: "info" });
  showTransfer({ kind, ids });
}

export const openExport = (ids: string[]): Promise<void> => openFor("export", ids);
export const openSend = (ids: string[]): Promise<void> => openFor("send", ids);

export async function copyText(
  id: string,
  { variant }: Pick<ExportOptions, "variant"> = { variant: variantOnShow(id) },
): Promise<void> {
  await invoke("export.copyText", { id, variant });
  toast("Copied the text that the model gets.");
}

export async function dragOut(id: string): Promise<void> {
  await invoke("export.dragOut", { id, variant: variantOnShow(id) });
}
