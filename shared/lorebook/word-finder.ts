interface State<Value> {
  next: Map<number, State<Value>>;
  /** The longest ending of this state's text that begins some word. */
  fallback?: State<Value>;
  /** The nearest fallback at which a word ends. */
  shorter?: State<Value>;
  word?: { value: Value; length: number };
}

/** Finds any number of words in one pass over a text (Aho-Corasick), so that more keys do not slow a search. */
export class WordFinder<Value> {
  readonly #root: State<Value> = { next: new Map() };

  constructor(words: ReadonlyMap<string, Value>) {
    for (const [word, value] of words) {
      let state = this.#root;
      for (let index = 0; index < word.length; index++) {
        const unit = word.charCodeAt(index);
        const next = state.next.get(unit) ?? { next: new Map() };
        state.next.set(unit, next);
        state = next;
      }
      if (word) state.word = { value, length: word.length };
    }
    const queue = [this.#root];
    for (const state of queue) {
      for (const [unit, next] of state.next) {
        next.fallback = this.#step(state.fallback, unit);
        next.shorter = next.fallback.word ? next.fallback : next.fallback.shorter;
        queue.push(next);
      }
    }
  }

  #step(from: State<Value> | undefined, unit: number): State<Value> {
    for (let state = from; state; state = state.fallback) {
      const next = state.next.get(unit);
      if (next) return next;
    }
    return this.#root;
  }

  search(text: string, onFound: (value: Value, start: number, end: number) => void): void {
    let state = this.#root;
    for (let end = 1; end <= text.length; end++) {
      state = this.#step(state, text.charCodeAt(end - 1));
      for (let hit: State<Value> | undefined = state; hit; hit = hit.shorter)
        if (hit.word) onFound(hit.word.value, end - hit.word.length, end);
    }
  }
}
