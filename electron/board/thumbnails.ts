/** Small pictures of the files that have no slot, made one at a time as the window asks for them. */
import { type BoardSource, SHEET } from "../../shared/board/board.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { type BoardCache, fingerprintOf } from "./cache.ts";
import { checkSource } from "./load-source.ts";

const EDGE = 256;
/** Requests that come this close together are one screenful. */
const BURST_MS = 250;

export class Thumbnails {
  readonly #cache: BoardCache;
  readonly #imaging: Imaging;
  readonly #original: (file: BoardSource, tile: number) => Promise<Uint8Array>;
  /** The newest screenful goes first, so that scrolling far does not wait for all that was passed. */
  readonly #bursts: { at: number; jobs: (() => Promise<void>)[] }[] = [];
  #isWorking = false;

  constructor(
    cache: BoardCache,
    imaging: Imaging,
    original: (file: BoardSource, tile: number) => Promise<Uint8Array>,
  ) {
    this.#cache = cache;
    this.#imaging = imaging;
    this.#original = original;
  }

  async of(file: BoardSource): Promise<Uint8Array> {
    const fingerprint = fingerprintOf(file.source, await checkSource(file));
    return this.#cache.thumbnail(fingerprint, () =>
      this.#inTurn(async () =>
        this.#imaging.thumbnail(await this.#original(file, SHEET.tiles / 2), { edge: EDGE }),
      ),
    );
  }

  #inTurn(make: () => Promise<Uint8Array>): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      const job = (): Promise<void> => make().then(resolve, reject);
      const newest = this.#bursts.at(-1);
      if (newest && Date.now() - newest.at < BURST_MS) newest.jobs.push(job);
      else this.#bursts.push({ at: Date.now(), jobs: [job] });
      if (!this.#isWorking) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    for (let burst = this.#bursts.at(-1); burst; burst = this.#bursts.at(-1)) {
      const job = burst.jobs.shift();
      if (job) await job();
      else this.#bursts.pop();
    }
    this.#isWorking = false;
  }
}
