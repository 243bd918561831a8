/** The open persona: the document store, tied to the library and the shelf. */

import { flushSync } from "react-dom";
import { create, type StoreApi, type UseBoundStore } from "zustand";
import type { LoadedPersona } from "../../shared/ipc/library.ts";
import { displayName } from "../../shared/library/wording.ts";
import { type FieldPath, type FieldValue, setField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { editThrough, resolve } from "../../shared/persona/variants.ts";
import { beforeClose, invoke, isReloaded, onEvent } from "../bridge.ts";
import { DocumentStore } from "../documents/document-store.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { type Direction, undoOrder } from "../documents/undo-order.ts";
import { saveAll } from "../documents/unsaved.ts";
import { type Layout, useLayout } from "../layout/layout-store.ts";
import { openPersona, useShelf } from "../shelf/shelf-store.ts";
import { attempt, toast } from "../ui/toast.ts";
import { closePopups, leaveField } from "./field-focus.ts";
import { showStep } from "./show-change.ts";
import { chooseVariant, chosenVariant } from "./variants/chosen-variant.ts";

function mirror({
  stored: { id, revision },
  draft,
  isSaved,
}: OpenDocument<PersonaDraft, LoadedPersona>): void {
  void (isSaved ? invoke("draft.release", { id }) : invoke("draft.hold", { id, draft, revision }));
}

/** Brings a persona's editor on screen, and leaves the focus where it is. */
export function goToPersona(id: string, tab: Layout["tab"] = "persona"): void {
  if (useShelf.getState().openId !== id) openPersona(id, { isBrowsing: true });
  flushSync(() => useLayout.setState({ place: "personas", tab }));
}

const personas = new DocumentStore<PersonaDraft, LoadedPersona>({
  noun: "persona",
  nameOf: ({ body }) => displayName(body.name),
  load: (id) => invoke("persona.load", { id }),
  saveIfCurrent: (edit) => invoke("persona.saveIfCurrent", edit),
  save: (edit) => invoke("persona.save", edit),
  goTo: goToPersona,
  showChange: (before, after) => showStep(useDraft.getState(), before, after),
  beforeLeaving() {
    leaveField();
    closePopups();
  },
  mirror,
});

interface OpenPersona extends ReturnType<typeof personas.useState.getState> {
  /** The plain persona on show: the base, or what the variant comes to. */
  draft: PersonaDraft | null;
  /** The base with all of its variants, as it is saved. */
  whole: PersonaDraft | null;
  /** The id of the variant on show. */
  variant: string | undefined;
}

function onShow(before?: OpenPersona): OpenPersona {
  const state = personas.useState.getState();
  const whole = state.draft;
  const chosen = chosenVariant(state.id ?? "");
  const variant = whole?.variants?.find(({ id }) => id === chosen)?.id;
  const isSame = before && before.whole === whole && before.variant === variant;
  return { ...state, whole, variant, draft: isSame ? before.draft : whole && resolve(whole, variant) };
}

export const useDraft: UseBoundStore<StoreApi<OpenPersona>> = create(() => onShow());

function follow(): void {
  const before = useDraft.getState();
  const now = onShow(before);
  useDraft.setState(now);
  if (!now.id || now.variant || !chosenVariant(now.id)) return;
  chooseVariant(now.id, undefined);
  const gone = before.whole?.variants?.find(({ id }) => id === before.variant);
  if (gone && now.id === before.id && now.outsideChanges !== before.outsideChanges)
    toast(`The variant “${gone.name}” was removed, so this is the base.`, { tone: "info" });
}

export function readAhead(id: string): void {
  personas.readAhead(id);
}

/** The variant that an action on this persona means: the one on show, if the persona is open. */
export function variantOnShow(personaId: string): string | undefined {
  const { id, variant } = useDraft.getState();
  return id === personaId ? variant : undefined;
}

/** Changes the base and its variants as one undo step. Quick edits that name the same `group` share a step. */
export function editWhole(change: (whole: PersonaDraft) => PersonaDraft, group?: string): void {
  personas.edit(change, group);
}

/** As `editWhole`, for a step that changes another record too. Returns how to undo and redo this part. */
export function editWholeWithinStep(
  change: (whole: PersonaDraft) => PersonaDraft,
): (direction: Direction) => Promise<void> {
  return personas.editWithinStep(change);
}

/** As `editWhole`, for the persona on show: in a variant, a changed field becomes an override. */
export function editDraft(change: (draft: PersonaDraft) => PersonaDraft, group?: string): void {
  const { variant } = useDraft.getState();
  editWhole((whole) => editThrough(whole, variant, change), group && `${variant} ${group}`);
}

export function editField<Path extends FieldPath>(path: Path, value: FieldValue<Path>, group?: string): void {
  editDraft((draft) => ({ ...draft, body: setField(draft.body, path, value) }), group);
}

/** Picks up what was typed but not yet saved when the page last crashed. */
async function recover(): Promise<void> {
  for (const edit of await invoke("draft.held")) {
    await personas.resume(edit);
    openPersona(edit.id);
    toast("The window had to reload. What you had typed is back.");
  }
}

personas.useState.subscribe(follow);
useShelf.subscribe(({ openId, chosenVariants }, before) => {
  if (chosenVariants !== before.chosenVariants) follow();
  if (openId !== before.openId) void personas.open(openId);
});
onEvent("library.changed", ({ ids }) => void personas.noteChanges(ids));

beforeClose(async () => {
  // The focus goes back, as the window stays open if saving fails.
  leaveField()?.focus();
  await undoOrder.idle();
  await saveAll();
});
if (isReloaded) void attempt(recover);
