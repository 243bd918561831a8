import { type BrowserWindow, dialog } from "electron";
import { delay } from "es-toolkit";
import type { PageLink } from "./page-link.ts";
import type { WorkUnderWay } from "./work-under-way.ts";

const PATIENCE_MS = 15_000;
/** Work that ends this soon is waited for without a word. */
const QUIET_WAIT_MS = 1500;

/** Keeps the window open until long work is done and the page has saved what was typed. */
export class CloseGuard {
  readonly #window: BrowserWindow;
  readonly #page: PageLink;
  readonly #work: WorkUnderWay;
  #onAnswer: ((problem: string | undefined) => void) | undefined;
  #isDeciding = false;
  #mayClose = false;

  constructor(window: BrowserWindow, page: PageLink, work: WorkUnderWay) {
    this.#window = window;
    this.#page = page;
    this.#work = work;
    window.on("close", async (event) => {
      if (this.#mayClose || !(page.isListening("app.closing") || work.labels.length)) return;
      event.preventDefault();
      if (this.#isDeciding) return;
      this.#isDeciding = true;
      this.#mayClose = await this.#decide().finally(() => {
        this.#isDeciding = false;
      });
      if (this.#mayClose && !window.isDestroyed()) window.close();
    });
  }

  pageAnswered(problem: string | undefined): void {
    this.#onAnswer?.(problem);
  }

  async #decide(): Promise<boolean> {
    const work = this.#work.labels.length ? await this.#waitForWork() : "done";
    if (work === "stay") return false;
    const problem = await this.#havePageSave(work === "dropped");
    return !problem || this.#userAgrees("Your latest changes are not saved.", problem, "Quit and Lose Them");
  }

  async #waitForWork(): Promise<"done" | "dropped" | "stay"> {
    // The window stays after a failure, or nobody would see it.
    const finished = this.#work.finished().then((wentWell) => (wentWell ? "done" : "stay"));
    const early = await Promise.race([finished, delay(QUIET_WAIT_MS)]);
    if (early) return early;
    const over = new AbortController();
    const asked = this.#userAgrees(
      `${this.#work.labels[0]} is not finished.`,
      "The studio quits by itself as soon as it is.",
      "Quit Now",
      over.signal,
    ).then((agrees) => (agrees ? "dropped" : "stay"));
    return Promise.race([finished, asked]).finally(() => over.abort());
  }

  /** Gives why the page could not save, if it could not. */
  #havePageSave(dropsWork: boolean): Promise<string | undefined> {
    return new Promise((resolve) => {
      if (!this.#page.isListening("app.closing")) return resolve(undefined);
      const deadline = setTimeout(resolve, PATIENCE_MS, "The window is not responding.");
      this.#onAnswer = (problem) => {
        clearTimeout(deadline);
        resolve(problem);
      };
      this.#page.emit("app.closing", { dropsWork });
    });
  }

  async #userAgrees(message: string, detail: string, quit: string, signal?: AbortSignal): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.#window, {
      type: "warning",
      message,
      detail,
      buttons: ["Keep Working", quit],
      defaultId: 0,
      cancelId: 0,
      signal,
    });
    return response === 1;
  }
}
