import type { Grant } from "../../shared/ipc/declare.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { ImportReport, PersonaResult } from "../../shared/reports/import-report.ts";
import { guessName } from "../../shared/writing/guess-name.ts";
import { invoke } from "../bridge.ts";
import { openPersona } from "../shelf/shelf-store.ts";
import { noteArrival } from "../shelf/trash-actions.ts";
import { toast } from "../ui/toast.ts";
import { closeTransfer, showTransfer, useTransfer } from "./transfer-store.ts";

/** A quick import is over before a progress dialog could be read. */
const PROGRESS_AFTER_MS = 600;

const isSettled = ({ outcome }: PersonaResult): boolean => ["added", "updated", "same"].includes(outcome);

/** Opens the file's default persona, or else the first new one. */
export function openImported({ files }: ImportReport): void {
  const settled = files.flatMap(({ personas }) => personas.filter(isSettled));
  const fresh = settled.filter(({ outcome }) => outcome !== "same");
  const candidates = fresh.length ? fresh : settled;
  const id = (candidates.find(({ isDefault }) => isDefault) ?? candidates[0])?.id;
  noteArrival(fresh.flatMap((persona) => (persona.outcome === "added" && persona.id) || []));
  if (id) openPersona(id);
}

/** One file that simply went in needs a sentence, not a dialog. */
function inASentence({ files: [file, ...others], isCancelled }: ImportReport): string | undefined {
  if (!file || others.length || isCancelled || file.error || file.warnings.length) return undefined;
  if (file.lorebook) return `Stored the lorebook “${file.lorebook}”. Link it under Lorebooks.`;
  const { personas } = file;
  const subject = personas.length > 1 ? countOf(personas.length) : personas[0]?.name;
  if (personas.every(({ outcome }) => outcome === "added")) return `Imported ${subject}.`;
  if (personas.some(({ outcome }) => outcome !== "same")) return undefined;
  return `${subject} ${personas.length > 1 ? "are" : "is"} already in your library.`;
}

export async function importGrants(grants: Grant[]): Promise<void> {
  if (!grants.length) return;
  const job = crypto.randomUUID();
  const timer = setTimeout(() => showTransfer({ kind: "importing", job }), PROGRESS_AFTER_MS);
  const report = await invoke("import.run", { job, tokens: grants.map(({ token }) => token) }).finally(() => {
    clearTimeout(timer);
    const { dialog } = useTransfer.getState();
    if (dialog?.kind === "importing" && dialog.job === job) closeTransfer();
  });
  openImported(report);
  const sentence = inASentence(report);
  if (sentence) toast(sentence);
  else showTransfer({ kind: "imported", job, report });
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

export async function copyText(id: string): Promise<void> {
  await invoke("export.copyText", { id });
  toast("Copied the text that the model gets.");
}

export async function dragOut(id: string): Promise<void> {
  await invoke("export.dragOut", { id });
}
