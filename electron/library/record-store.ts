import { memoize, throttle } from "es-toolkit";
import type { Saved } from "../../shared/ipc/library.ts";
import type { VersionReason } from "../../shared/library/history.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Blobs } from "./blobs.ts";
import { bisect } from "./catalogue/bisect.ts";
import { History } from "./history.ts";
import type { RecordKind, Stamped } from "./record-kind.ts";
import { assertNotNewer, type Found, type Place, Records, SHELF } from "./records.ts";
import { watchRecords } from "./watch.ts";
import type { WriteGate } from "./write-gate.ts";

const ANNOUNCE_EVERY_MS = 100;
/** A write of our own is reported twice, by its writer and by the watcher. This makes them one. */
const GATHER_MS = 10;

function startingWith(prefix: string, sorted: string[]): string[] {
  const firstFrom = (text: string): number => bisect(sorted.length, (index) => (sorted[index] ?? "") >= text);
  return prefix ? sorted.slice(firstFrom(prefix), firstFrom(`${prefix}\uFFFF`)) : [];
}

/** The records of one kind, with their history and trash. */
export class RecordStore<Stored extends Draft & Stamped, Draft> {
  readonly kind: RecordKind<Stored, Draft>;
  readonly gate: WriteGate;
  readonly blobs: Blobs;
  readonly records: Records<Stored>;
  readonly history: History<Stored, Draft>;
  #announce: ((id: string) => void) | undefined;
  #stopWatching: (() => void) | undefined;

  constructor(home: string, kind: RecordKind<Stored, Draft>, gate: WriteGate, blobs: Blobs) {
    this.kind = kind;
    this.gate = gate;
    this.blobs = blobs;
    this.records = new Records<Stored>(home, kind, (id) => this.noteChange(id));
    this.history = new History(home, kind);
  }

  /** Finds a record in the trash too. */
  require(id: string): Promise<Found<Stored>> {
    return this.records.require(id);
  }

  async get(id: string): Promise<Stored> {
    return (await this.require(id)).record;
  }

  /** The id that a person meant by an id or the start of one. */
  resolve(typed: string): Promise<string> {
    return this.resolver()(typed);
  }

  /** `resolve` for a command with many ids. It lists each folder once, so it misses later changes. */
  resolver(): (typed: string) => Promise<string> {
    const sortedIds = memoize(async (place: Place) => (await this.records.ids(place)).sort());
    return async (typed) => {
      const prefix = typed.trim().toLowerCase();
      const [id, ...others] = startingWith(prefix, await sortedIds(SHELF));
      if (id && !others.length) return id;
      if (id)
        throw new StudioError(
          "ambiguous",
          `${others.length + 1} ids start with "${typed}". Give more of it.`,
        );
      if (startingWith(prefix, await sortedIds("trash")).length)
        throw new StudioError("not-found", `"${typed}" is in the trash.`);
      throw new StudioError(
        "not-found",
        `No ${this.kind.noun} has the id "${typed}". "persona-studio ${this.kind.listCommand}" shows the ids.`,
      );
    };
  }

  /** `revision` is the one that the edit started from. If the record has moved on since, both are kept. */
  save(id: string, draft: Draft, revision: string): Promise<Saved> {
    return this.gate.exclusively(async () => this.#saveOver(await this.require(id), draft, revision));
  }

  /** As `save`, but null, with nothing saved, if the record has moved on. */
  saveIfCurrent(id: string, revision: string, change: (draft: Draft) => Draft): Promise<Saved | null> {
    return this.gate.exclusively(async () => {
      const found = await this.require(id);
      if (this.kind.revisionOf(found.record) !== revision) return null;
      return this.#saveOver(found, change(this.kind.draftOf(found.record)), revision);
    });
  }

  /** Changes the draft as it is on disk at that moment, and keeps the old one as a version. */
  edit(id: string, change: (draft: Draft) => Draft): Promise<void> {
    const edited = (record: Stored): Stored | undefined => {
      const draft = change(this.kind.draftOf(record));
      return this.kind.revisionOf(draft) === this.kind.revisionOf(record)
        ? undefined
        : this.kind.withDraft(record, draft);
    };
    return this.update([id], edited, "edit");
  }

  /**
   * Changes records as they are at this moment, with no other writer in between. `change` gives `undefined` to
   * leave one alone. With a `reason`, each that changes goes to history first.
   */
  update(
    ids: string[],
    change: (record: Stored) => Stored | undefined | Promise<Stored | undefined>,
    reason?: VersionReason,
  ): Promise<void> {
    return this.gate.exclusively(async () => {
      const edits: [Stored, Stored][] = [];
      const changed = await mapFiles(new Set(ids), async (id): Promise<Found<Stored>[]> => {
        const { record, place } = await this.require(id);
        const next = await change(record);
        if (!next) return [];
        assertNotNewer(record, this.kind.nameOf(record));
        if (reason) await this.history.keep(record, reason);
        edits.push([record, next]);
        return [{ record: next, place }];
      });
      await this.write([...(await this.alsoChanged(edits, ids)), ...changed.flat()]);
    });
  }

  /** Keeps the saved text as a version, whatever the time since the last one. */
  keepVersion(id: string): Promise<void> {
    return this.gate.exclusively(async () => this.history.keep(await this.get(id), "restore"));
  }

  trash(ids: string[]): Promise<void> {
    return this.#move(ids, SHELF, "trash");
  }

  restore(ids: string[]): Promise<void> {
    return this.#move(ids, "trash", SHELF);
  }

  /** Reports changes by this process and by others, a batch at a time, until `stopWatching`. */
  watch(listener: (ids: string[]) => void): void {
    const pending = new Set<string>();
    const flush = throttle(() => {
      const ids = [...pending];
      pending.clear();
      if (ids.length) listener(ids);
    }, ANNOUNCE_EVERY_MS);
    this.#announce = (id) => {
      if (!pending.size) setTimeout(flush, GATHER_MS);
      pending.add(id);
    };
    const stop = watchRecords(this.records, (id) => this.noteChange(id));
    this.#stopWatching = () => {
      stop();
      flush.cancel();
      pending.clear();
      this.#announce = undefined;
    };
  }

  stopWatching(): void {
    this.#stopWatching?.();
  }

  noteChange(id: string): void {
    this.#announce?.(id);
  }

  /** The records other than `ids` that these edits reach, as they leave them. */
  protected async alsoChanged(
    _edits: [before: Stored, after: Stored][],
    _ids: string[],
  ): Promise<Found<Stored>[]> {
    return [];
  }

  protected async insert(records: Stored[]): Promise<string[]> {
    this.gate.assertWritable();
    await this.write(records.map((record) => ({ record, place: SHELF })));
    return records.map(({ id }) => id);
  }

  protected async write(batch: Found<Stored>[]): Promise<void> {
    await this.blobs.settle();
    await mapFiles(batch, (found) => this.records.write(found));
    await this.records.settle();
  }

  async #saveOver({ record, place }: Found<Stored>, draft: Draft, revision: string): Promise<Saved> {
    const stored = this.kind.revisionOf(record);
    const saved: Saved = { revision: this.kind.revisionOf(draft) };
    if (saved.revision === stored) return saved;
    assertNotNewer(record, this.kind.nameOf(record));
    if (stored === revision) await this.history.keepIfDue(record, draft);
    else [saved.conflictCopy] = await this.insert([this.kind.conflictCopyOf(record)]);
    const next = this.kind.withDraft(record, draft);
    await this.write([...(await this.alsoChanged([[record, next]], [record.id])), { record: next, place }]);
    return saved;
  }

  #move(ids: string[], from: Place, to: Place): Promise<void> {
    return this.gate.exclusively(async () => {
      await mapFiles(new Set(ids), (id) => this.records.move(id, from, to));
      await this.records.settle();
    });
  }
}
