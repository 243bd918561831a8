import { type BrowserWindow, dialog } from "electron";
import type { PageLink } from "./page-link.ts";

const PATIENCE_MS = 15_000;

/** Keeps the window open until the page has saved what was typed. */
export class CloseGuard {
  readonly #window: BrowserWindow;
  #deadline: NodeJS.Timeout | undefined;
  #isAsking = false;
  #mayClose = false;

  constructor(window: BrowserWindow, page: PageLink) {
    this.#window = window;
    window.on("close", (event) => {
      if (this.#mayClose || !page.isListening("app.closing")) return;
      event.preventDefault();
      if (this.#deadline || this.#isAsking) return;
      this.#deadline = setTimeout(() => this.pageAnswered("The window is not responding."), PATIENCE_MS);
      page.emit("app.closing", undefined);
    });
  }

  async pageAnswered(problem: string | undefined): Promise<void> {
    if (!this.#deadline) return;
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#mayClose = !problem || (await this.#userAcceptsLoss(problem));
    if (this.#mayClose && !this.#window.isDestroyed()) this.#window.close();
  }

  async #userAcceptsLoss(problem: string): Promise<boolean> {
    this.#isAsking = true;
    const { response } = await dialog.showMessageBox(this.#window, {
      type: "warning",
      message: "Your latest changes are not saved.",
      detail: problem,
      buttons: ["Keep Working", "Quit and Lose Them"],
      defaultId: 0,
      cancelId: 0,
    });
    this.#isAsking = false;
    return response === 1;
  }
}
