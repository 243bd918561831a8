import { createReadStream, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { chunk } from "es-toolkit";
import pLimit from "p-limit";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { writeDurably } from "../files/durable-files.ts";
import { linesOf } from "../files/lines.ts";
import type { Stamped } from "./record-kind.ts";
import { type PersonaRecord, PLACES, type Place, type Records } from "./records.ts";

/** Raise this when what is derived changes: old cache files are then rebuilt. */
const INDEX_VERSION = 11;
/** Main routes the window's input, so long work gives way this often. */
const SLICE_MS = 4;
/** Fewer changes than this are quicker to derive again at the next start than to write out. */
const WORTH_SAVING = 200;
const ENTRIES_A_LINE = 250;
const READ_BYTES = 1 << 18;

export interface Indexed<Value> {
  id: string;
  place: Place;
  /** Changes whenever the file does. */
  stamp: string;
  value?: Value;
  /** Why the record could not be read. */
  damage?: string;
  isNewer?: boolean;
}

/** Calls `visit` on each item without holding up the event loop. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < deadline) continue;
    await setImmediate();
    deadline = performance.now() + SLICE_MS;
  }
}

/** Something derived from every record, cached in one disposable file and checked against file stamps. */
export class RecordIndex<Value, Stored extends Stamped = PersonaRecord> {
  readonly entries = new Map<string, Indexed<Value>>();
  readonly #records: Records<Stored>;
  readonly #file: string;
  readonly #derive: (record: Stored) => Value;
  readonly #stale = new Set<string>();
  readonly #queue = pLimit(1);
  #changed = new Set<string>();
  #isLoaded = false;
  #unsaved = 0;

  constructor(records: Records<Stored>, file: string, derive: (record: Stored) => Value) {
    this.#records = records;
    this.#file = file;
    this.#derive = derive;
  }

  /** The ids whose entries have changed since this was last asked. */
  takeChanged(): Set<string> {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  invalidate(id: string): void {
    this.#stale.add(id);
  }

  /** Takes in the invalidated records, and trusts the cache file for the rest if there is one. */
  update(): Promise<void> {
    return this.#queue(async () => {
      const hasEntries = this.#isLoaded || (await this.#load());
      await this.#check(hasEntries ? [] : await this.#everyId());
    });
  }

  /** Checks every record against the disk. Returns the ids that had changed. */
  rescan(): Promise<string[]> {
    return this.#queue(async () => {
      if (!this.#isLoaded) await this.#load();
      return this.#check(await this.#everyId());
    });
  }

  save(): Promise<void> {
    return this.#queue(async () => {
      if (!this.#isLoaded) return;
      await this.#check([]);
      if (this.#unsaved) await this.#write();
    });
  }

  /** Leaves no trace of these records, in memory or in the cache file. */
  forget(ids: Set<string>): Promise<void> {
    return this.#queue(async () => {
      for (const id of ids) this.#set(id, undefined);
      await rm(this.#file, { force: true });
      this.#unsaved = this.entries.size;
    });
  }

  #set(id: string, entry: Indexed<Value> | undefined): void {
    if (entry) this.entries.set(id, entry);
    else this.entries.delete(id);
    this.#changed.add(id);
  }

  async #everyId(): Promise<string[]> {
    const onDisk = await Promise.all(PLACES.map((place) => this.#records.stems(place)));
    return [...onDisk.flat(), ...this.entries.keys()];
  }

  async #check(ids: string[]): Promise<string[]> {
    const due = new Set([...this.#stale, ...ids]);
    this.#stale.clear();
    const changed: string[] = [];
    await inSlices(due, (id) => {
      const entry = this.#read(id);
      if (entry === this.entries.get(id)) return;
      this.#set(id, entry);
      changed.push(id);
    });
    this.#unsaved += changed.length;
    if (this.#unsaved >= Math.max(WORTH_SAVING, this.entries.size / 5)) await this.#write();
    return changed;
  }

  /** Blocking calls: for thousands of small files they are several times faster than the thread pool. */
  #read(id: string): Indexed<Value> | undefined {
    for (const place of PLACES) {
      const path = this.#records.path(place, id);
      let stamp = "";
      try {
        const stats = statSync(path, { throwIfNoEntry: false });
        if (!stats) continue;
        stamp = `${stats.ino}-${stats.size}-${stats.ctimeMs}`;
        const known = this.entries.get(id);
        if (known?.stamp === stamp && known.place === place) return known;
        return { id, place, stamp, value: this.#derive(this.#records.parse(readFileSync(path), id)) };
      } catch (error) {
        return {
          id,
          place,
          stamp,
          damage: messageOf(error),
          ...(hasCode(error, "newer") && { isNewer: true }),
        };
      }
    }
    return undefined;
  }

  async #load(): Promise<boolean> {
    this.#isLoaded = true;
    try {
      // Line by line: read whole, a large index would be in memory three times over.
      let isCurrent = false;
      for await (const line of linesOf(createReadStream(this.#file, { highWaterMark: READ_BYTES }))) {
        if (isCurrent) for (const entry of JSON.parse(line) as Indexed<Value>[]) this.#set(entry.id, entry);
        else if (line === String(INDEX_VERSION)) isCurrent = true;
        else break;
      }
      return isCurrent;
    } catch {
      this.entries.clear();
      return false;
    }
  }

  async #write(): Promise<void> {
    this.#unsaved = 0;
    const lines = [String(INDEX_VERSION)];
    // A record that could not be read gets another try at the next start.
    const sound = [...this.entries.values()].filter((entry) => !entry.damage);
    await inSlices(chunk(sound, ENTRIES_A_LINE), (entries) => lines.push(JSON.stringify(entries)));
    // Without its cache the library is only slower, so a full or read-only disk is no failure here.
    await writeDurably(this.#file, lines.join("\n")).catch(() => undefined);
  }
}
