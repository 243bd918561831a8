/** The open lorebook: the document store, tied to the library and the sidebar. */
import { flushSync } from "react-dom";
import { create } from "zustand";
import type { LoadedLorebook, LorebookGlance } from "../../shared/ipc/lorebooks.ts";
import type { LorebookDraft, LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { patchBetween, patched } from "../../shared/lorebook/patch.ts";
import { invoke, isReloaded, onEvent } from "../bridge.ts";
import { DocumentStore } from "../documents/document-store.ts";
import { leaveField } from "../editor/field-focus.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { attempt, toast } from "../ui/toast.ts";
import { resetEntryView, showEntryChange } from "./entry-view.ts";

/** A smaller lorebook loads too quickly for a glance to be of use. */
const GLANCE_ABOVE = 100;

interface LorebookPlace {
  openId: string | null;
  /** Stands in for a large lorebook, read-only, until that has loaded. */
  glance: LorebookGlance | null;
  search: string;
  showsTrash: boolean;
  /** The lorebook that was just made, whose name is to be typed. */
  unnamedId: string | null;
  purging: LorebookSummary[] | null;
  /** The sidebar is to take the focus, once it has loaded. */
  wantsFocus: boolean;
}

export const useLorebookPlace = create<LorebookPlace>(() => ({
  openId: null,
  glance: null,
  search: "",
  showsTrash: false,
  unnamedId: null,
  purging: null,
  wantsFocus: false,
}));

const lorebooks = new DocumentStore<LorebookDraft, LoadedLorebook>({
  noun: "lorebook",
  nameOf: lorebookName,
  load: (id) => invoke("lorebook.load", { id }),
  saveIfCurrent: ({ draft, ...record }, base) =>
    invoke("lorebook.patch", { ...record, patch: patchBetween(base, draft) }),
  save: (edit) => invoke("lorebook.save", edit),
  goTo: (id) => flushSync(() => openLorebook(id)),
  showChange: showEntryChange,
  beforeLeaving: leaveField,
  mirror: ({ stored: { id, revision, draft: base }, draft, isSaved }) =>
    void (isSaved
      ? invoke("draft.release", { id })
      : invoke("draft.holdLorebook", { id, revision, patch: patchBetween(base, draft) })),
});

export const useLorebook = lorebooks.useState;

const isWanted = (id: string | null): boolean => useLorebookPlace.getState().openId === id;

function select(id: string | null): void {
  if (!isWanted(id)) {
    leaveField();
    resetEntryView();
  }
  useLorebookPlace.setState({ openId: id });
  // Whatever led here from another place leaves the screen, and takes the focus with it.
  if (useLayout.getState().place !== "lorebooks") useLorebookPlace.setState({ wantsFocus: true });
  showPlace("lorebooks");
}

async function load(id: string | null): Promise<void> {
  await lorebooks.open(id);
  if (isWanted(id)) useLorebookPlace.setState({ glance: null });
}

/** Brings a lorebook's editor on screen. */
export function openLorebook(id: string | null): void {
  select(id);
  void load(id);
}

const nextPaint = (): Promise<void> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** As `openLorebook`, but a large one's first entries are painted before the rest are read. */
export async function browseTo({
  id,
  entryCount,
}: Pick<LorebookSummary, "id" | "entryCount">): Promise<void> {
  select(id);
  if (entryCount > GLANCE_ABOVE && useLorebook.getState().id !== id) {
    const glance = await invoke("lorebook.glance", { id }).catch(() => null);
    if (!isWanted(id)) return;
    flushSync(() => useLorebookPlace.setState({ glance }));
    await nextPaint();
  }
  if (isWanted(id)) await load(id);
}

/** Changes the open lorebook as one undo step. Quick edits that name the same `group` share a step. */
export function editLorebook(change: (draft: LorebookDraft) => LorebookDraft, group?: string): void {
  if (isWanted(useLorebook.getState().id)) lorebooks.edit(change, group);
}

/** Our own saves are announced too, and are no reason to read thousands of entries again. */
export async function noteLorebookChanges(ids: string[]): Promise<void> {
  const { id } = useLorebook.getState();
  if (id && ids.includes(id)) {
    const glance = await invoke("lorebook.glance", { id }).catch(() => null);
    const { stored } = useLorebook.getState();
    if (glance && glance.revision === stored?.revision && glance.trashed === stored.trashed) return;
  }
  await lorebooks.noteChanges(ids);
}

/** Picks up what was typed but not yet saved when the page last crashed. */
async function recover(): Promise<void> {
  for (const { id, revision, patch } of await invoke("draft.heldLorebooks")) {
    const { draft } = await invoke("lorebook.load", { id });
    await lorebooks.resume({ id, revision, draft: patched(draft, patch) });
    openLorebook(id);
    toast("The window had to reload. What you had typed is back.");
  }
}

onEvent("lorebooks.changed", ({ ids }) => void noteLorebookChanges(ids));
if (isReloaded) void attempt(recover);
