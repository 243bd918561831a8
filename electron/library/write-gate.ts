import { join } from "node:path";
import pLimit from "p-limit";
import { hasCode, StudioError } from "../../shared/studio-error.ts";
import { withLock } from "../files/lock.ts";

/** Lets changes through one at a time, across processes, and none at all into a read-only library. */
export class WriteGate {
  readonly #home: string;
  readonly #readOnly: string | undefined;
  readonly #queue = pLimit(1);

  constructor(home: string, readOnly: string | undefined) {
    this.#home = home;
    this.#readOnly = readOnly;
  }

  /** Enough for writing new files, which nobody else can be changing. */
  assertWritable(): void {
    if (this.#readOnly) throw new StudioError("read-only", this.#readOnly);
  }

  async exclusively<Result>(change: () => Promise<Result>): Promise<Result> {
    this.assertWritable();
    return this.#queue(() => withLock(join(this.#home, "library.lock"), change));
  }

  /** Reads with no change under way. A full or read-only disk gives no lock, but then needs none. */
  steadily<Result>(read: () => Promise<Result>): Promise<Result> {
    return this.exclusively(read).catch((error: unknown) => {
      if (hasCode(error, "read-only", "EROFS", "EACCES", "EPERM", "ENOSPC", "EDQUOT")) return read();
      throw error;
    });
  }

  /** Resolves once every change asked for so far is done. */
  idle(): Promise<void> {
    return this.#queue(() => undefined);
  }
}
