const MAX_STEPS = 200;
/** Typing that pauses for this long starts a new step. */
const PAUSE_MS = 1000;

/** Earlier and later states of one immutable value. */
export class UndoStack<State> {
  #past: State[] = [];
  #future: State[] = [];
  #last: { group: string; at: number } | undefined;
  #isComposing = false;

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Notes the state that an edit replaces. Edits of one group in quick succession make one step. */
  record(before: State, group?: string): void {
    const at = Date.now();
    const continues = this.#last && this.#last.group === group && !this.#hasPaused();
    if (!continues) this.#past = [...this.#past, before].slice(-MAX_STEPS);
    this.#future = [];
    this.#last = group ? { group, at } : undefined;
  }

  /** Choosing among an input method's candidates is no pause: a half-composed word is never a step. */
  setComposing(isComposing: boolean): void {
    this.#last = this.#last && !this.#hasPaused() ? { ...this.#last, at: Date.now() } : undefined;
    this.#isComposing = isComposing;
  }

  undo(present: State): State {
    return this.#step(this.#past, this.#future, present);
  }

  redo(present: State): State {
    return this.#step(this.#future, this.#past, present);
  }

  #hasPaused(): boolean {
    return !this.#isComposing && Date.now() - (this.#last?.at ?? 0) >= PAUSE_MS;
  }

  #step(from: State[], to: State[], present: State): State {
    const state = from.pop();
    if (state === undefined) return present;
    to.push(present);
    this.#last = undefined;
    return state;
  }
}
