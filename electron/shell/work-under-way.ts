/** The long work that main is doing, so that the window does not close on it. */
export class WorkUnderWay {
  readonly #running = new Set<{ label: string; done: Promise<unknown> }>();
  readonly #onChange: (labels: string[]) => void;

  constructor(onChange: (labels: string[]) => void) {
    this.#onChange = onChange;
  }

  get labels(): string[] {
    return [...new Set(Array.from(this.#running, ({ label }) => label))];
  }

  async track<Result>(label: string, work: () => Promise<Result>): Promise<Result> {
    const job = { label, done: work() };
    this.#running.add(job);
    this.#onChange(this.labels);
    try {
      return await job.done;
    } finally {
      this.#running.delete(job);
      this.#onChange(this.labels);
    }
  }

  /** Waits until nothing runs. Says whether all of it went well. */
  async finished(): Promise<boolean> {
    let wentWell = true;
    while (this.#running.size) {
      const outcomes = await Promise.allSettled(Array.from(this.#running, ({ done }) => done));
      wentWell &&= outcomes.every(({ status }) => status === "fulfilled");
    }
    return wentWell;
  }
}
