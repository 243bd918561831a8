import { isEqual, pick } from "es-toolkit";
import pLimit from "p-limit";
import type { Saved } from "../../shared/ipc/library.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { carryOver } from "./carry-over.ts";
import type { Direction, Step, UndoOrder } from "./undo-order.ts";
import { unsaved } from "./unsaved.ts";

const SAVE_AFTER_PAUSE_MS = 400;
/** Typing that never pauses is still saved this often. */
const SAVE_AT_LEAST_EVERY_MS = 3000;
const RETRY_MS = 5000;

/** A draft of a record, with the revision that it started from. */
export interface Revised<Draft> {
  id: string;
  draft: Draft;
  revision: string;
}

export type Loaded<Draft> = Revised<Draft> & { readOnly?: boolean };

/** Where one kind of record is kept. The calls behind it are marked `skip` in `shared/ipc/saving.ts`. */
export interface RecordPort<Draft, Stored extends Loaded<Draft>> {
  load(id: string): Promise<Stored>;
  /** Null, with nothing saved, if the record has moved on from `revision`. While it has not, it holds `base`. */
  saveIfCurrent(edit: Revised<Draft>, base: Draft): Promise<Saved | null>;
  /** If the record has moved on from `revision`, the port keeps what it held as `conflictCopy`. */
  save(edit: Revised<Draft>): Promise<Saved>;
}

export interface DocumentHost<Draft, Stored extends Loaded<Draft>> extends RecordPort<Draft, Stored> {
  order: UndoOrder;
  onChange(document: OpenDocument<Draft, Stored>): void;
  onConflict(copyId: string): void;
  /** A step outlives its document, so the host finds the one that holds the record by then. */
  takeStep(id: string, from: Draft, to: Draft, direction: Direction): unknown;
}

interface EditStep<Draft> extends Step {
  group: string | undefined;
  after: Draft;
}

/** One record being edited: its draft, its undo steps and its autosave. Drafts are immutable JSON. */
export class OpenDocument<Draft, Stored extends Loaded<Draft>> {
  /** As last loaded or saved. */
  stored: Stored;
  draft: Draft;
  /** Why the last save failed, until one succeeds. */
  saveError: string | undefined;
  /** How many changes made elsewhere the draft has taken in. */
  outsideChanges = 0;
  readonly #host: DocumentHost<Draft, Stored>;
  /** Saves and reloads run one at a time, so each starts from the revision that the last one left. */
  readonly #inTurn = pLimit(1);
  #lastStep: EditStep<Draft> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unsavedSince: number | undefined;
  #isSaving = false;
  /** False for a resumed edit, which comes without the draft that it started from. */
  #knowsBase = true;

  constructor(stored: Stored, host: DocumentHost<Draft, Stored>) {
    this.stored = stored;
    this.draft = stored.draft;
    this.#host = host;
  }

  get isSaved(): boolean {
    return this.draft === this.stored.draft && !this.#isSaving;
  }

  /** One undo step. Quick edits that name the same `group` share a step. */
  edit(draft: Draft, group?: string): void {
    if (this.stored.readOnly || isEqual(draft, this.draft)) return;
    const last = this.#lastStep;
    const continues = group && last?.group === group && last.after === this.draft;
    if (continues && this.#host.order.prolong(last)) last.after = draft;
    else this.#record(this.draft, draft, group);
    this.#show(draft);
  }

  /** Carries on with an edit that an earlier page left unsaved. */
  resume({ draft, revision }: Revised<Draft>): void {
    if (isEqual(draft, this.draft)) return;
    this.#knowsBase = revision === this.stored.revision;
    this.stored = { ...this.stored, revision };
    this.edit(draft);
  }

  /** Undoes or redoes one change and no other. False when that would wipe a change made elsewhere. */
  replay(from: Draft, to: Draft): boolean {
    const draft = carryOver(from, to, this.draft);
    if (draft !== undefined) this.#show(draft);
    return draft !== undefined;
  }

  /** Saves now. Rejects if that fails; the draft stays, and saving is tried again later. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#unsavedSince = undefined;
    return this.#inTurn(() => this.#write());
  }

  /** Takes in a change made elsewhere. If it touches an unsaved edit, saving that keeps both versions. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#takeIn());
  }

  async #takeIn(): Promise<void> {
    const latest = await this.#host.load(this.stored.id);
    const { draft, revision } = this.stored;
    const canMerge = latest.revision !== revision && this.#knowsBase;
    const merged = canMerge ? carryOver(draft, latest.draft, this.draft) : undefined;
    if (merged === undefined) {
      this.stored = { ...latest, draft, revision };
    } else {
      this.stored = latest;
      this.draft = merged;
      this.outsideChanges++;
    }
    this.#announce();
  }

  #record(before: Draft, after: Draft, group: string | undefined): void {
    const { id } = this.stored;
    const host = this.#host;
    const step: EditStep<Draft> = {
      ids: [id],
      isEdit: true,
      group,
      after,
      take: (direction) =>
        direction === "undo"
          ? host.takeStep(id, step.after, before, direction)
          : host.takeStep(id, before, step.after, direction),
    };
    this.#lastStep = step;
    host.order.record(step);
  }

  #show(draft: Draft): void {
    if (draft === this.draft) return;
    this.draft = draft;
    this.#unsavedSince ??= Date.now();
    this.#saveIn(Math.min(SAVE_AFTER_PAUSE_MS, this.#unsavedSince + SAVE_AT_LEAST_EVERY_MS - Date.now()));
    this.#announce();
  }

  #saveIn(delay: number): void {
    clearTimeout(this.#timer);
    // A failure is already on show as `saveError`.
    this.#timer = setTimeout(() => this.save().catch(() => undefined), delay);
  }

  async #write(): Promise<void> {
    const present = (): Revised<Draft> => ({ ...pick(this.stored, ["id", "revision"]), draft: this.draft });
    try {
      if (!this.isSaved) {
        this.#isSaving = true;
        let edit = present();
        let saved = await this.#host.saveIfCurrent(edit, this.stored.draft);
        if (!saved) {
          // A sync can write just before a save, and be announced only after it.
          await this.#takeIn();
          edit = present();
          saved = await this.#host.save(edit);
        }
        this.stored = { ...this.stored, draft: edit.draft, revision: saved.revision };
        this.#knowsBase = true;
        if (saved.conflictCopy) this.#host.onConflict(saved.conflictCopy);
      }
      this.saveError = undefined;
    } catch (error) {
      this.saveError = messageOf(error);
      this.#saveIn(RETRY_MS);
      throw error;
    } finally {
      this.#isSaving = false;
      this.#announce();
    }
  }

  #announce(): void {
    if (this.isSaved) unsaved.delete(this);
    else unsaved.add(this);
    this.#host.onChange(this);
  }
}
