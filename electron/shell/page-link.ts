import type { WebContents } from "electron";
import { CHANNELS } from "../../shared/ipc/channels.ts";
import type { Events } from "../../shared/ipc/index.ts";

/** Sends events to the page, and knows which of them it listens to. */
export class PageLink {
  readonly #contents: WebContents;
  readonly #heard = new Set<string>();
  readonly #held = new Map<string, (() => void)[]>();

  constructor(contents: WebContents) {
    this.#contents = contents;
    contents.on("did-navigate", () => this.#heard.clear());
    contents.on("render-process-gone", () => this.#heard.clear());
  }

  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    if (!this.#contents.isDestroyed()) this.#contents.send(`${CHANNELS.event}:${name}`, payload);
  }

  /** Like `emit`, but waits for a listener, so that nothing sent during start-up is lost. */
  deliver<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    if (this.isListening(name)) this.emit(name, payload);
    else this.#held.set(name, [...(this.#held.get(name) ?? []), () => this.emit(name, payload)]);
  }

  isListening(name: keyof Events): boolean {
    return this.#heard.has(name);
  }

  noteListener(name: string): void {
    this.#heard.add(name);
    for (const send of this.#held.get(name) ?? []) send();
    this.#held.delete(name);
  }
}
