import { isEqual } from "es-toolkit";
import type { Edit } from "../../shared/ipc/drafts.ts";
import type { LoadedPersona, Saved } from "../../shared/ipc/library.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { UndoStack } from "./undo-stack.ts";

const SAVE_AFTER_PAUSE_MS = 400;
/** Typing that never pauses is still saved this often. */
const SAVE_AT_LEAST_EVERY_MS = 3000;
const RETRY_MS = 5000;

export interface SessionPorts {
  load(id: string): Promise<LoadedPersona>;
  save(edit: Edit): Promise<Saved>;
  onChange(session: DraftSession): void;
  onConflict(copyId: string): void;
}

/** One persona being edited: its draft, its undo steps and its autosave. */
export class DraftSession {
  /** As last loaded or saved. */
  stored: LoadedPersona;
  draft: PersonaDraft;
  /** Why the last save failed, until one succeeds. */
  saveError: string | undefined;
  readonly steps: UndoStack<PersonaDraft>;
  readonly #ports: SessionPorts;
  /** Saves and reloads run one at a time, so each starts from the revision that the last one left. */
  #queue: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unsavedSince: number | undefined;
  #isSaving = false;

  /** With the `earlier` session of this persona, undo carries on where that left off. */
  constructor(stored: LoadedPersona, ports: SessionPorts, earlier?: DraftSession) {
    this.stored = stored;
    this.draft = stored.draft;
    this.#ports = ports;
    this.steps = earlier?.steps ?? new UndoStack();
    if (earlier && earlier.stored.revision !== stored.revision) this.steps.record(earlier.draft);
  }

  get isSaved(): boolean {
    return this.draft === this.stored.draft && !this.#isSaving;
  }

  edit(draft: PersonaDraft, group?: string): void {
    if (this.stored.readOnly || isEqual(draft, this.draft)) return;
    this.steps.record(this.draft, group);
    this.#show(draft);
  }

  /** Carries on with an edit that an earlier page left unsaved. */
  resume({ draft, revision }: Edit): void {
    if (isEqual(draft, this.draft)) return;
    this.stored = { ...this.stored, revision };
    this.edit(draft);
  }

  undo(): void {
    this.#show(this.steps.undo(this.draft));
  }

  redo(): void {
    this.#show(this.steps.redo(this.draft));
  }

  /** Saves now. Rejects if that fails; the draft stays, and saving is tried again later. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#unsavedSince = undefined;
    return this.#inTurn(() => this.#save());
  }

  /** Takes in a change made elsewhere, unless there is an edit here: saving that keeps both versions. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const latest = await this.#ports.load(this.stored.id);
      const { draft, revision } = this.stored;
      if (this.isSaved && latest.revision !== revision) {
        this.steps.record(this.draft);
        this.stored = latest;
        this.draft = latest.draft;
      } else {
        this.stored = { ...latest, draft, revision };
      }
      this.#ports.onChange(this);
    });
  }

  #show(draft: PersonaDraft): void {
    if (draft === this.draft) return;
    this.draft = draft;
    this.#unsavedSince ??= Date.now();
    this.#saveIn(Math.min(SAVE_AFTER_PAUSE_MS, this.#unsavedSince + SAVE_AT_LEAST_EVERY_MS - Date.now()));
    this.#ports.onChange(this);
  }

  #saveIn(delay: number): void {
    clearTimeout(this.#timer);
    // A failure is already on show as `saveError`.
    this.#timer = setTimeout(() => this.flush().catch(() => undefined), delay);
  }

  async #save(): Promise<void> {
    const { draft } = this;
    try {
      if (!this.isSaved) {
        this.#isSaving = true;
        const { id, revision } = this.stored;
        const saved = await this.#ports.save({ id, draft, revision });
        this.stored = { ...this.stored, draft, revision: saved.revision };
        if (saved.conflictCopy) this.#ports.onConflict(saved.conflictCopy);
      }
      this.saveError = undefined;
    } catch (error) {
      this.saveError = messageOf(error);
      this.#saveIn(RETRY_MS);
      throw error;
    } finally {
      this.#isSaving = false;
      this.#ports.onChange(this);
    }
  }

  #inTurn(job: () => Promise<void>): Promise<void> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
