/** Gets a change into an install: into its files when it is stopped, and through a tab when it runs. */
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isEqual, once } from "es-toolkit";
import { sha256 } from "../../../../codecs/carriers/bytes.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { hasCode, StudioError } from "../../../../shared/studio-error.ts";
import type { Delivery, Values } from "../../../../sillytavern-extension/protocol/messages.ts";
import {
  canTake,
  receiptFor,
  receiptOf,
  valuesOf,
} from "../../../../sillytavern-extension/protocol/personas.ts";
import { withLock } from "../../../files/lock.ts";
import type { Copy } from "./copies.ts";
import { hasExtension } from "./extension.ts";
import { assertStopped } from "./install.ts";
import { changeIndex, type Parcel, post, readDelivery } from "./mailbox.ts";
import { readSettingsFile, withPersona } from "./settings-file.ts";
import { INSTALL_LOCK, newSyncBackup, writeInstall } from "./write-install.ts";

const LOOK_MS = 30;
/** A server that starts after a check needs longer than this to hand its settings to a tab. */
const CHECK_HOLDS_MS = 2000;

const NO_EXTENSION =
  "SillyTavern is running, so the change waits. Install the extension, or stop SillyTavern and close its tabs.";
const NO_TAB =
  "No SillyTavern tab has taken the change yet. It arrives once a tab is open, has been reloaded since the extension was installed, and is not writing a reply.";

const patienceMs = (): number => (Number(process.env.PERSONA_STUDIO_TAB_SECONDS) || 5) * 1000;

export const printOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts));

/** One serves one pass. */
export class Courier {
  readonly #folder: string;
  readonly #backup = once(() => newSyncBackup(this.#folder));
  #running?: { answer: boolean; until: number };
  /** The pass waits in vain once, not once for each persona. */
  #hasGivenUp = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async isRunning(): Promise<boolean> {
    if (this.#running && performance.now() < this.#running.until) return this.#running.answer;
    const answer = await assertStopped(this.#folder).then(
      () => false,
      (error: unknown) => hasCode(error, "running") || Promise.reject(error),
    );
    this.#running = { answer, until: performance.now() + CHECK_HOLDS_MS };
    return answer;
  }

  post(parcel: Parcel): Promise<Delivery> {
    return this.#locked(() => post(this.#folder, parcel));
  }

  /** Does not wait for a tab, since its text and picture follow. */
  async create(key: string, values: Values): Promise<void> {
    const usesMail = await this.#usesMail();
    const delivery = usesMail ? await this.post({ key, known: { values }, values, isNew: true }) : undefined;
    if (!delivery || !(await this.isRunning())) await this.#writeSettings(key, {}, values, delivery);
  }

  /** Gives the copy as it then is. */
  async deliver(copy: Copy, values: Values): Promise<Copy> {
    const delivery = (await this.#usesMail()) ? await this.#posted(copy, values) : undefined;
    if (delivery && (await this.isRunning())) await this.#awaitReceipt(copy.key, delivery);
    else await this.#writeSettings(copy.key, copy.values, values, delivery);
    return copy.holding(values, delivery?.id ?? copy.turns?.at(-1)?.id);
  }

  /** These are files of their own, which a tab only has to read again. */
  async writeFile(kind: "pictures" | "books", name: string, bytes: Uint8Array): Promise<void> {
    const usesMail = await this.#usesMail();
    const files = new Map([[name, bytes]]);
    await this.#locked(async () => {
      await writeInstall(
        this.#folder,
        kind === "books" ? { lorebooks: files } : { avatars: files },
        await this.#backup(),
      );
      if (usesMail)
        await changeIndex(this.#folder, (index) => Object.assign(index[kind], { [name]: randomUUID() }));
    });
  }

  /** A stopped install gets mail too: a tab may have been left open on it. */
  async #usesMail(): Promise<boolean> {
    if (hasExtension(this.#folder)) return true;
    if (await this.isRunning()) throw new StudioError("waiting", NO_EXTENSION);
    return false;
  }

  /** A change that is waiting already is not posted again. */
  async #posted(copy: Copy, values: Values): Promise<Delivery> {
    const last = await readDelivery(this.#folder, copy.key);
    const isWaiting = last && last.id !== copy.receipt?.id && canTake(last, copy.values, copy.receipt);
    const isOverdue = isWaiting && Date.now() - last.postedAt > patienceMs();
    if (isWaiting && isEqual([last.values, last.replaces[0]], [values, copy.values])) {
      this.#hasGivenUp ||= Boolean(isOverdue);
      return last;
    }
    const menu = last?.menu;
    return this.post({ key: copy.key, known: copy, values, menu, print: menu ? undefined : printOf(values) });
  }

  async #awaitReceipt(key: string, delivery: Delivery): Promise<void> {
    const until = performance.now() + (this.#hasGivenUp ? 0 : patienceMs());
    let seen: string | undefined;
    do {
      const { ino, mtimeMs, size } = await stat(join(this.#folder, SETTINGS_FILE));
      const version = [ino, mtimeMs, size].join();
      if (version !== seen && (await this.#isTaken(key, delivery))) return;
      seen = version;
    } while (performance.now() < until && (await setTimeout(LOOK_MS, true)));
    this.#hasGivenUp = true;
    throw new StudioError("waiting", NO_TAB);
  }

  async #isTaken(key: string, delivery: Delivery): Promise<boolean> {
    const settings = await readSettingsFile(this.#folder);
    const receipt = receiptOf(settings, key);
    if (receipt?.id === delivery.id) return true;
    // Without the extension, the text that the tab saves during a reply may not be the user's.
    if (!settings.state.build || canTake(delivery, valuesOf(settings, key, delivery.isNew), receipt))
      return false;
    throw new StudioError("changed", "It was being edited in SillyTavern at the same moment.");
  }

  /** The settings are read and written under one lock, so a send at the same time is not lost. */
  #writeSettings(
    key: string,
    before: Values,
    after: Values,
    delivery: Delivery | undefined,
  ): Promise<string> {
    return this.#locked(async () => {
      const change = { before, after, receipt: delivery && receiptFor(delivery) };
      const settings = withPersona(await readSettingsFile(this.#folder), key, change);
      return writeInstall(this.#folder, { settings }, await this.#backup());
    });
  }

  #locked<Result>(work: () => Promise<Result>): Promise<Result> {
    return withLock(join(this.#folder, INSTALL_LOCK), work);
  }
}
