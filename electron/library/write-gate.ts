import { join } from "node:path";
import { retry } from "es-toolkit";
import pLimit from "p-limit";
import { hasCode, StudioError } from "../../shared/studio-error.ts";

/** How long the lock of a killed process holds others up. A live holder keeps renewing it. */
const STALE_AFTER_MS = 5000;
const WAITING = { delay: 50, retries: 1200 };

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
    return this.#queue(async () => {
      const release = await this.#lock();
      try {
        return await change();
      } finally {
        await release().catch(() => undefined);
      }
    });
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

  async #lock(): Promise<() => Promise<void>> {
    const { lock } = await import("proper-lockfile");
    const options = {
      lockfilePath: join(this.#home, "library.lock"),
      stale: STALE_AFTER_MS,
      // Sleep makes a held lock look stale. Each write is atomic anyway, so finishing beats crashing.
      onCompromised: () => undefined,
    };
    try {
      return await retry(() => lock(this.#home, options), {
        ...WAITING,
        shouldRetry: (error) => hasCode(error, "ELOCKED"),
      });
    } catch (error) {
      if (hasCode(error, "ELOCKED")) {
        throw new StudioError(
          "busy",
          "Another Persona Studio is still changing the library. Try again soon.",
        );
      }
      throw Object.assign(error as Error, { path: this.#home });
    }
  }
}
