import pLimit from "p-limit";
import { FILES_AT_ONCE } from "../files/durable-files.ts";
import type { Blobs } from "../library/blobs.ts";

export interface NewBlob {
  hash: string;
  bytes: Uint8Array;
}

/** Enough to keep the disk busy. Bytes that wait longer outlive the young heap, and cost full collections. */
const MOST_WAITING_BYTES = 8 * 2 ** 20;

/** Stores an import's blobs while its next files are read. */
export class BlobQueue {
  readonly #blobs: Blobs;
  readonly #limit = pLimit(FILES_AT_ONCE);
  /** By hash, since thousands of personas can share one source file. */
  readonly #recent = new Map<string, Promise<unknown>>();
  readonly #waiting = new Set<Promise<unknown>>();
  #waitingBytes = 0;

  constructor(blobs: Blobs) {
    this.#blobs = blobs;
  }

  /** Never rejects: gives the first failure, if there is one. */
  async put(blobs: NewBlob[]): Promise<PromiseRejectedResult | undefined> {
    const outcomes = await Promise.allSettled(
      blobs.map((blob) => this.#recent.get(blob.hash) ?? this.#start(blob)),
    );
    return outcomes.find((outcome) => outcome.status === "rejected");
  }

  async untilThereIsRoom(): Promise<void> {
    while (this.#waitingBytes > MOST_WAITING_BYTES) await Promise.race(this.#waiting);
  }

  /** A blob that is put after this is looked for on the disk again. */
  forget(): void {
    this.#recent.clear();
  }

  #start({ hash, bytes }: NewBlob): Promise<unknown> {
    const stored = this.#limit(() => this.#blobs.put(bytes, hash));
    const { length } = bytes;
    const ended = Promise.allSettled([stored]).then(() => {
      this.#waitingBytes -= length;
      this.#waiting.delete(ended);
    });
    this.#waitingBytes += length;
    this.#waiting.add(ended);
    this.#recent.set(hash, stored);
    return stored;
  }
}
