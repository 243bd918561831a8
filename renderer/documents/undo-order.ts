import { intersection } from "es-toolkit";
import pLimit from "p-limit";
import { create } from "zustand";

const MAX_STEPS = 1000;
/** Typing that pauses for this long starts a new step. */
const PAUSE_MS = 1000;

export type Direction = "undo" | "redo";

/** Something that the user did. */
export interface Step {
  /** The records that it changed. One that is deleted for good is taken off this list. */
  ids: string[];
  /** A change to a draft, of which a held key may take many in a row. */
  isEdit?: boolean;
  /** Takes it back or does it again, and shows that. A step that throws leaves the order. */
  take(direction: Direction, ids: string[]): unknown;
}

/** Steps on different records as one. The last is taken last, so its record is the one left on show. */
export function together(...steps: Step[]): Step {
  return {
    ids: steps.flatMap(({ ids }) => ids),
    async take(direction, left) {
      for (const { ids, take } of steps) {
        const own = intersection(ids, left);
        if (own.length) await take(direction, own);
      }
    },
  };
}

/** A place in the order. It has no step while its action is under way. */
interface Place {
  step?: Step;
}

/** Everything that can be undone, in the order in which it was done. */
export class UndoOrder {
  readonly useState = create(() => ({ canUndo: false, canRedo: false, stepsMade: 0 }));
  #past: Place[] = [];
  #future: Place[] = [];
  /** The last step, for as long as more typing may join it. */
  #run: { step: Step; at: number } | undefined;
  #isComposing = false;
  /** The order changes at the key press, and the effects follow one at a time. */
  readonly #inTurn = pLimit(1);

  record(step: Step): void {
    this.#future = [];
    this.#add({ step });
    this.#run = { step, at: Date.now() };
  }

  /** Whether an edit may join `step`: nothing else was done since, and the typing has not paused. */
  prolong(step: Step): boolean {
    if (this.#run?.step !== step || this.#hasPaused()) return false;
    this.#run.at = Date.now();
    return true;
  }

  /** Runs an action that takes time. It has its place at once, so an undo straight after it means it. */
  perform(action: () => Promise<Step | undefined>): Promise<void> {
    const place: Place = {};
    const outdated = new Set(this.#future);
    this.#add(place);
    return this.#inTurn(async () => {
      try {
        place.step = await action();
      } finally {
        this.#drop((other) => (place.step ? outdated.has(other) : other === place));
      }
    });
  }

  /** Takes back the last step, or `step` wherever it stands. */
  undo(step?: Step): Promise<void> {
    const at = this.#past.findLastIndex((place) => !step || place.step === step);
    return this.#take("undo", at < 0 ? undefined : this.#past.splice(at, 1)[0], this.#future);
  }

  redo(): Promise<void> {
    return this.#take("redo", this.#future.pop(), this.#past);
  }

  /** Whether the next step is one more edit to the record that the step before it edited. */
  staysInRecord(direction: Direction): boolean {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const [next, last] = [from.at(-1)?.step, to.at(-1)?.step];
    return Boolean(next?.isEdit && last?.isEdit && next.ids[0] === last.ids[0]);
  }

  /** For records that are gone for good. */
  forget(ids: string[]): void {
    const gone = new Set(ids);
    const touched = [...this.#past, ...this.#future].filter(({ step }) =>
      step?.ids.some((id) => gone.has(id)),
    );
    for (const { step } of touched) if (step) step.ids = step.ids.filter((id) => !gone.has(id));
    const emptied = new Set(touched.filter(({ step }) => !step?.ids.length));
    this.#drop((place) => emptied.has(place));
  }

  /** Choosing among an input method's candidates is no pause: a half-composed word is never a step. */
  setComposing(isComposing: boolean): void {
    this.#run = this.#run && !this.#hasPaused() ? { ...this.#run, at: Date.now() } : undefined;
    this.#isComposing = isComposing;
  }

  /** Resolves when every action and step begun so far is over. */
  idle(): Promise<void> {
    return this.#inTurn(() => undefined);
  }

  #hasPaused(): boolean {
    return !this.#isComposing && Date.now() - (this.#run?.at ?? 0) >= PAUSE_MS;
  }

  #add(place: Place): void {
    this.#past = [...this.#past, place].slice(-MAX_STEPS);
    this.#run = undefined;
    this.#publish(1);
  }

  async #take(direction: Direction, place: Place | undefined, to: Place[]): Promise<void> {
    if (!place) return;
    to.push(place);
    this.#run = undefined;
    this.#publish();
    try {
      await this.#inTurn(() => place.step?.take(direction, place.step.ids));
    } catch (error) {
      this.#drop((other) => other === place);
      throw error;
    }
  }

  #drop(isDropped: (place: Place) => boolean): void {
    this.#past = this.#past.filter((place) => !isDropped(place));
    this.#future = this.#future.filter((place) => !isDropped(place));
    this.#publish();
  }

  #publish(newSteps = 0): void {
    this.useState.setState(({ stepsMade }) => ({
      canUndo: this.#past.length > 0,
      canRedo: this.#future.length > 0,
      stepsMade: stepsMade + newSteps,
    }));
  }
}

/** The window has one. */
export const undoOrder = new UndoOrder();
