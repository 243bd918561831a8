import { delay } from "es-toolkit";
import { create, type StoreApi, type UseBoundStore } from "zustand";
import { messageOf } from "../../shared/studio-error.ts";
import { toast, withdrawToast } from "../ui/toast.ts";
import {
  type DocumentHost,
  type Loaded,
  OpenDocument,
  type RecordPort,
  type Revised,
} from "./open-document.ts";
import { type Direction, undoOrder } from "./undo-order.ts";

/** What a kind of record brings to be edited. */
export interface DocumentKind<Draft, Stored extends Loaded<Draft>> extends RecordPort<Draft, Stored> {
  /** As in "This persona". */
  noun: string;
  nameOf(draft: Draft): string;
  /** Brings this record's editor on screen, which has to lead to the store's `open`. */
  goTo(id: string): void;
  /** Points out what an undo or a redo has just changed. */
  showChange(before: Draft, after: Draft): void;
  /** Runs just before another record takes the editor. */
  beforeLeaving?(): void;
  /** Gives main a copy of what is unsaved, in case the page crashes, or takes it back once it is saved. */
  mirror?(document: OpenDocument<Draft, Stored>): void;
}

interface DocumentState<Draft, Stored> {
  /** Null until the open record has loaded. */
  id: string | null;
  draft: Draft | null;
  /** As last loaded or saved, with what sits outside the draft. */
  stored: Stored | null;
  isSaved: boolean;
  outsideChanges: number;
  saveError: string | undefined;
  loadError: string | undefined;
}

/** For the parts of the window that serve every kind of record. */
export type DocumentView<Draft = unknown> = UseBoundStore<
  Pick<
    StoreApi<DocumentState<Draft, { readOnly?: boolean }> & { variant?: string }>,
    "getState" | "getInitialState" | "subscribe"
  >
>;

const MIRROR_WITHIN_MS = 100;

const CLOSED = {
  id: null,
  draft: null,
  stored: null,
  isSaved: true,
  outsideChanges: 0,
  saveError: undefined,
  loadError: undefined,
};

/** The open record of one kind, for React, and any that was left before it could be saved. */
export class DocumentStore<Draft, Stored extends Loaded<Draft>> {
  readonly useState: UseBoundStore<StoreApi<DocumentState<Draft, Stored>>> = create<
    DocumentState<Draft, Stored>
  >(() => CLOSED);
  readonly #kind: DocumentKind<Draft, Stored>;
  readonly #host: DocumentHost<Draft, Stored>;
  readonly #documents = new Map<string, OpenDocument<Draft, Stored>>();
  /** The toast that says of a record that it was left unsaved. */
  readonly #warnings = new WeakMap<object, string>();
  #current: OpenDocument<Draft, Stored> | undefined;
  #ahead: { id: string; stored: Promise<Stored | undefined> } | undefined;
  #wantedId: string | null = null;
  #opening: Promise<void> = Promise.resolve();

  constructor(kind: DocumentKind<Draft, Stored>) {
    this.#kind = kind;
    this.#host = {
      order: undoOrder,
      load: (id) => kind.load(id),
      saveIfCurrent: (edit, base) => kind.saveIfCurrent(edit, base),
      save: (edit) => kind.save(edit),
      takeStep: (...step) => this.#takeStep(...step),
      onChange: (document) => this.#onChange(document),
      onConflict: (copyId) =>
        toast(
          `This ${kind.noun} was also changed elsewhere. Your edit is saved, and the other version is kept as a copy.`,
          { tone: "warning", action: { label: "Open the copy", run: () => kind.goTo(copyId) } },
        ),
    };
  }

  /** The last record stays on show until the next has loaded, so that nothing flickers. */
  open(id: string | null): Promise<void> {
    this.#wantedId = id;
    this.#opening = this.#switchTo(id);
    return this.#opening;
  }

  /** Starts to load a record that is likely to be opened next. */
  readAhead(id: string): void {
    if (!this.#documents.has(id)) this.#ahead = { id, stored: this.#kind.load(id).catch(() => undefined) };
  }

  /** Changes the open record as one undo step. Quick edits that name the same `group` share a step. */
  edit(change: (draft: Draft) => Draft, group?: string): void {
    this.#current?.edit(change(this.#current.draft), group);
  }

  /** Changes the open record as a part of a larger step, which is given the way to undo and redo this part. */
  editWithinStep(change: (draft: Draft) => Draft): (direction: Direction) => Promise<void> {
    const document = this.#current;
    if (!document || document.stored.readOnly) throw new Error(`This ${this.#kind.noun} cannot be changed.`);
    const [{ id }, before, after] = [document.stored, document.draft, change(document.draft)];
    document.replay(before, after);
    return (direction) =>
      direction === "undo"
        ? this.#takeStep(id, after, before, direction)
        : this.#takeStep(id, before, after, direction);
  }

  /** These records may have changed on disk. */
  async noteChanges(ids: string[]): Promise<void> {
    if (this.#ahead && ids.includes(this.#ahead.id)) this.#ahead = undefined;
    const id = this.#wantedId;
    if (!id || !ids.includes(id)) return;
    if (this.#current?.stored.id !== id) await this.open(id);
    // If the file cannot be read just now, what is on show stays, and the next save reports the cause.
    await this.#current?.refresh().catch(() => undefined);
  }

  /** Carries on with an edit that an earlier page left unsaved. */
  async resume(edit: Revised<Draft>): Promise<void> {
    const loaded = await this.#kind.load(edit.id);
    const document = this.#documents.get(edit.id) ?? new OpenDocument(loaded, this.#host);
    document.resume(edit);
    if (!document.isSaved) this.#documents.set(edit.id, document);
  }

  async #load(id: string): Promise<Stored> {
    const ahead = this.#ahead;
    this.#ahead = undefined;
    return (ahead?.id === id && (await ahead.stored)) || this.#kind.load(id);
  }

  async #switchTo(id: string | null): Promise<void> {
    let next: OpenDocument<Draft, Stored> | undefined;
    let loadError: string | undefined;
    try {
      const stored = id && !this.#documents.has(id) ? await this.#load(id) : undefined;
      next = this.#documents.get(id ?? "") ?? (stored && new OpenDocument(stored, this.#host));
    } catch (error) {
      loadError = messageOf(error);
    }
    if (id !== this.#wantedId || (next && next === this.#current)) return;
    this.#kind.beforeLeaving?.();
    const left = this.#current;
    this.#current = next;
    if (left) this.#leave(left);
    if (!next) return this.useState.setState({ ...CLOSED, loadError });
    this.#documents.set(next.stored.id, next);
    this.#publish(next);
  }

  #leave(document: OpenDocument<Draft, Stored>): void {
    document.save().catch((error) => {
      const warning = `${this.#kind.nameOf(document.draft)} is not saved yet. ${messageOf(error)}`;
      const run = (): void => this.#kind.goTo(document.stored.id);
      toast(warning, { tone: "danger", action: { label: "Go back", run } });
      this.#warnings.set(document, warning);
    });
  }

  async #takeStep(id: string, from: Draft, to: Draft, direction: Direction): Promise<void> {
    const kind = this.#kind;
    const isElsewhere = this.#current?.stored.id !== id;
    kind.goTo(id);
    // The editor is drawn first, so that it can follow the change.
    if (isElsewhere) await this.#opening.then(() => delay(0));
    const document = this.#current;
    const refusal = `That edit was not ${direction === "undo" ? "undone" : "redone"}`;
    if (document?.stored.id !== id) throw new Error(`${refusal}, as its ${kind.noun} is not open.`);
    const before = document.draft;
    if (!document.replay(from, to))
      throw new Error(`${refusal}, as that would wipe a later change that came from outside the editor.`);
    kind.showChange(before, document.draft);
    if (isElsewhere)
      toast(`${direction === "undo" ? "Undid" : "Redid"} an edit to ${kind.nameOf(document.draft)}.`);
  }

  #onChange(document: OpenDocument<Draft, Stored>): void {
    const { id } = document.stored;
    if (document === this.#current) this.#publish(document);
    else if (document.isSaved && this.#documents.get(id) === document) this.#documents.delete(id);
    const warning = this.#warnings.get(document);
    if (warning && document.isSaved) withdrawToast(warning);
    const { mirror } = this.#kind;
    // Copying a long draft waits until the keystroke is painted.
    if (mirror) requestIdleCallback(() => mirror(document), { timeout: MIRROR_WITHIN_MS });
  }

  #publish({ stored, draft, isSaved, saveError, outsideChanges }: OpenDocument<Draft, Stored>): void {
    this.useState.setState({ ...CLOSED, id: stored.id, draft, stored, isSaved, saveError, outsideChanges });
  }
}
