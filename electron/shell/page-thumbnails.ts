import type { ThumbnailJob } from "../../shared/ipc/portrait.ts";
import type { Shell } from "./shell.ts";

type Webp = Uint8Array | undefined;

/** Has the page draw thumbnails. It has decoders already, whereas starting sharp for a shelf costs 200 MiB. */
export class PageThumbnails {
  readonly #page: Shell["page"];
  readonly #waiting = new Map<string, (webp: Webp) => void>();

  constructor({ window, page }: Shell) {
    this.#page = page;
    const giveUp = (): void => {
      for (const answer of this.#waiting.values()) answer(undefined);
    };
    window.webContents.on("did-navigate", giveUp).on("render-process-gone", giveUp);
  }

  /** Undefined if the page cannot draw it, or goes away first. */
  draw(job: Omit<ThumbnailJob, "id">): Promise<Webp> {
    const id = crypto.randomUUID();
    return new Promise<Webp>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#page.deliver("thumbnail.wanted", { ...job, id });
    }).finally(() => this.#waiting.delete(id));
  }

  pageAnswered(id: string, webp: Webp): void {
    this.#waiting.get(id)?.(webp);
  }
}
