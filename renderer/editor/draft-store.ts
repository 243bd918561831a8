import { create } from "zustand";
import type { LoadedPersona } from "../../shared/ipc/library.ts";
import { type FieldPath, type FieldValue, setField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { beforeClose, invoke, onEvent } from "../bridge.ts";
import { openPersona, useShelf } from "../shelf/shelf-store.ts";
import { attempt, toast, withdrawToast } from "../ui/toast.ts";
import { DraftSession, type SessionPorts } from "./draft-session.ts";
import { leaveField } from "./field-focus.ts";

interface OpenDraft {
  /** Null until the open persona has loaded. */
  id: string | null;
  draft: PersonaDraft | null;
  /** As last loaded or saved, with what sits outside the draft: source, tags, `imagesDir`. */
  stored: LoadedPersona | null;
  isSaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
  saveError: string | undefined;
  loadError: string | undefined;
}

const MIRROR_WITHIN_MS = 100;
const MAX_KEPT_FOR_UNDO = 20;

const CLOSED: OpenDraft = {
  id: null,
  draft: null,
  stored: null,
  isSaved: true,
  canUndo: false,
  canRedo: false,
  saveError: undefined,
  loadError: undefined,
};

export const useDraft = create<OpenDraft & { lens: string }>(() => ({ ...CLOSED, lens: "full" }));

/** The open persona, and any that was left before it could be saved. */
const sessions = new Map<string, DraftSession>();
let current: DraftSession | undefined;
/** Personas that were edited and left, the latest last. */
const keptForUndo = new Map<string, DraftSession>();
/** The toast that says of a persona that it was left unsaved. */
const unsavedToasts = new WeakMap<DraftSession, string>();

function keepForUndo(session: DraftSession): void {
  keptForUndo.delete(session.stored.id);
  if (session.steps.canUndo || session.steps.canRedo) keptForUndo.set(session.stored.id, session);
  for (const id of [...keptForUndo.keys()].slice(0, -MAX_KEPT_FOR_UNDO)) keptForUndo.delete(id);
}

function publish(session: DraftSession): void {
  const { stored, draft, isSaved, saveError, steps } = session;
  if (session === current) {
    useDraft.setState({
      id: stored.id,
      draft,
      stored,
      isSaved,
      saveError,
      canUndo: steps.canUndo,
      canRedo: steps.canRedo,
      loadError: undefined,
    });
  } else if (isSaved) {
    sessions.delete(stored.id);
  }
}

/** Main keeps a copy of what is unsaved, in case the page crashes. */
function mirror(session: DraftSession): void {
  const { id, revision } = session.stored;
  void (session.isSaved
    ? invoke("draft.release", { id })
    : invoke("draft.hold", { id, draft: session.draft, revision }));
}

function onChange(session: DraftSession): void {
  publish(session);
  const warning = unsavedToasts.get(session);
  if (warning && session.isSaved) withdrawToast(warning);
  // Copying a long draft waits until the keystroke is painted.
  requestIdleCallback(() => mirror(session), { timeout: MIRROR_WITHIN_MS });
}

const ports: SessionPorts = {
  load: (id) => invoke("persona.load", { id }),
  save: (edit) => invoke("persona.save", edit),
  onChange,
  onConflict: (copyId) =>
    toast(
      "This persona was also changed elsewhere. Your edit is saved, and the other version is kept as a copy.",
      {
        tone: "warning",
        action: { label: "Open the copy", run: () => openPersona(copyId) },
      },
    ),
};

function leave(session: DraftSession): void {
  keepForUndo(session);
  session.flush().catch((error) => {
    const warning = `${session.draft.body.name || "A persona"} is not saved yet. ${messageOf(error)}`;
    toast(warning, {
      tone: "danger",
      action: { label: "Go back", run: () => openPersona(session.stored.id) },
    });
    unsavedToasts.set(session, warning);
  });
}

/** Picks up what was typed but not yet saved when the page last crashed. */
async function recover(): Promise<void> {
  for (const edit of await invoke("draft.held")) {
    const session = new DraftSession(await ports.load(edit.id), ports);
    sessions.set(edit.id, session);
    session.resume(edit);
    openPersona(edit.id);
    toast("The window had to reload. What you had typed is back.");
  }
}

const recovered = attempt(recover);

/** The last persona stays on show until the next has loaded, so that nothing flickers. */
async function follow(id: string | null): Promise<void> {
  await recovered;
  let next: DraftSession | undefined;
  let loadError: string | undefined;
  try {
    if (id) next = sessions.get(id) ?? new DraftSession(await ports.load(id), ports, keptForUndo.get(id));
  } catch (error) {
    loadError = messageOf(error);
  }
  if (id !== useShelf.getState().openId || (id && id === current?.stored.id)) return;
  leaveField();
  const left = current;
  current = next;
  if (left) leave(left);
  if (!next) return useDraft.setState({ ...CLOSED, loadError });
  sessions.set(next.stored.id, next);
  publish(next);
}

/** Changes the open persona as one undo step. Quick edits that name the same `group` share a step. */
export function editDraft(change: (draft: PersonaDraft) => PersonaDraft, group?: string): void {
  current?.edit(change(current.draft), group);
}

export function editField<Path extends FieldPath>(path: Path, value: FieldValue<Path>, group?: string): void {
  editDraft((draft) => ({ ...draft, body: setField(draft.body, path, value) }), group);
}

export function undoEdit(): void {
  current?.undo();
}

export function redoEdit(): void {
  current?.redo();
}

/** Resolves once every edit is on disk, and rejects if one could not be saved. */
export async function flushDraft(): Promise<void> {
  await Promise.all([...sessions.values()].map((session) => session.flush()));
}

export function setLens(lens: string): void {
  useDraft.setState({ lens });
}

useShelf.subscribe(({ openId }, before) => {
  if (openId !== before.openId) void follow(openId);
});

onEvent("library.changed", ({ ids }) => {
  const { openId } = useShelf.getState();
  if (!openId || !ids.includes(openId)) return;
  if (current?.stored.id !== openId) return void follow(openId);
  // If the file cannot be read just now, what is on show stays, and the next save reports the cause.
  current.refresh().catch(() => undefined);
});

window.addEventListener("compositionstart", () => current?.steps.setComposing(true));
window.addEventListener("compositionend", () => current?.steps.setComposing(false));

beforeClose(() => {
  // The focus goes back, as the window stays open if saving fails.
  leaveField()?.focus();
  return flushDraft();
});
void follow(useShelf.getState().openId);
