/** What one pass knows of an app's lorebooks. Each is listed and looked at once, however many personas have it. */

import { isEqual, once } from "es-toolkit";
import { sha256 } from "../../../../codecs/carriers/bytes.ts";
import { type ReadLorebook, readLorebook } from "../../../../codecs/lorebook/read.ts";
import { asLorebook, type FoundLorebook } from "../../../../codecs/read/found.ts";
import type { LorebookLink, LorebookRecord } from "../../../../shared/lorebook/record.ts";
import type { Conflict } from "../../../../shared/merge/conflict.ts";
import type { CopyPlace } from "../../../../shared/persona/link.ts";
import { LorebookRecogniser } from "../../../import/recognise-lorebook.ts";
import type { ListedLorebook, LorebookShelf } from "../../adapter.ts";
import { placeOf, type Run } from "../run.ts";

export interface LorebookCopy {
  listed: ListedLorebook;
  found: FoundLorebook;
  read: ReadLorebook;
  place: CopyPlace;
}

export interface Exchanged {
  hasReceived?: boolean;
  hasSent?: boolean;
  /** A conflict has no side, so both are left as they are. */
  isHeld?: boolean;
  isMissing?: boolean;
  /** The ids of those that are held or missing. */
  lorebooks?: string[];
  isWaiting?: boolean;
  conflicts?: Conflict[];
  notes?: string[];
}

export class LoreRun {
  readonly run: Run;
  readonly shelf: LorebookShelf;
  readonly place: CopyPlace;
  /** By the app's key. */
  readonly done = new Map<string, Exchanged>();
  readonly list: () => Promise<ListedLorebook[]> = once(() => this.shelf.list());
  readonly recogniser: () => Promise<LorebookRecogniser> = once(() =>
    LorebookRecogniser.of(this.run.library),
  );
  readonly shelved: () => Promise<Set<string>> = once(
    async () => new Set((await this.run.library.lorebooks.list()).map(({ id }) => id)),
  );
  readonly #records = new Map<string, Promise<LorebookRecord | undefined>>();

  constructor(run: Run) {
    this.run = run;
    this.shelf = run.session.lorebooks;
    this.place = placeOf(run.connection);
  }

  async listed(key: string | undefined): Promise<ListedLorebook | undefined> {
    return (await this.list()).find((each) => each.key === key);
  }

  copyOf(listed: ListedLorebook, bytes: Uint8Array): LorebookCopy {
    const { name, key, sourceId } = listed;
    const found = asLorebook({ name, bytes, key, sourceId });
    return { listed, found, read: readLorebook({ name, bytes }), place: this.place };
  }

  async read(listed: ListedLorebook): Promise<{ bytes: Uint8Array; hash: string }> {
    const bytes = await this.shelf.read(listed);
    const hash = sha256(bytes);
    this.run.looks?.set(this.#lookKey(listed), { at: Date.now(), hash });
    return { bytes, hash };
  }

  async fetch(listed: ListedLorebook): Promise<LorebookCopy> {
    return this.copyOf(listed, (await this.read(listed)).bytes);
  }

  /** The copy's hash, if it was seen so lately that it is taken to be the same still. */
  async recentHash(listed: ListedLorebook): Promise<string | undefined> {
    const look = this.run.looks?.get(this.#lookKey(listed));
    const restMs = (this.shelf.restMs ?? 0) * (await this.list()).filter(({ owner }) => owner).length;
    return look && Date.now() - look.at < restMs ? look.hash : undefined;
  }

  /** Those that can be read, the trashed ones too. */
  async records(ids: string[]): Promise<LorebookRecord[]> {
    for (const id of ids)
      if (!this.#records.has(id))
        this.#records.set(
          id,
          this.run.library.lorebooks.get(id).catch(() => undefined),
        );
    return (await Promise.all(ids.map((id) => this.#records.get(id)))).filter((each) => each !== undefined);
  }

  forget(ids: string[]): void {
    for (const id of ids) this.#records.delete(id);
  }

  linksHere({ links = [] }: LorebookRecord): LorebookLink[] {
    return links.filter(({ unlinked, place }) => !unlinked && isEqual(place, this.place));
  }

  linkAt(record: LorebookRecord, key: string): LorebookLink | undefined {
    return this.linksHere(record).find((link) => link.key === key);
  }

  #lookKey({ key }: ListedLorebook): string {
    return `${this.run.connection.id} ${key}`;
  }
}
