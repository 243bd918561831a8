import { randomUUID } from "node:crypto";
import { omit, once, pick, throttle } from "es-toolkit";
import type { LoadedPersona, Saved } from "../../shared/ipc/library.ts";
import type { VersionReason } from "../../shared/library/history.ts";
import {
  CONFLICT_TAG,
  type LibraryOverview,
  type PersonaSummary,
  type ShelfQuery,
  shelfQuery,
} from "../../shared/library/shelf.ts";
import { asUnlinked, sourcesOf } from "../../shared/persona/link.ts";
import { type Block, DRAFT_KEYS, draftOf, type PersonaDraft } from "../../shared/persona/persona.ts";
import type { CanonicalPersona } from "../../shared/persona/record.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import { Blobs } from "./blobs.ts";
import { Catalogue } from "./catalogue.ts";
import { isNewer, SCHEMA_VERSION } from "./formats/upgrade.ts";
import { History } from "./history.ts";
import { Lorebooks } from "./lorebooks.ts";
import { checkManifest } from "./manifest.ts";
import { moveOutOfCache } from "./model-work.ts";
import { type Filing, organised, tidyTags } from "./organise.ts";
import { Recents } from "./recents.ts";
import {
  assertChangeable,
  type Found,
  type PersonaRecord,
  type Place,
  Records,
  revisionOf,
} from "./records.ts";
import { unfinishedRestore } from "./restore-marker.ts";
import { editedSharedBlocks, reachedBy } from "./shared-blocks.ts";
import { watchRecords } from "./watch.ts";
import { WriteGate } from "./write-gate.ts";

const ANNOUNCE_EVERY_MS = 100;

type Extras = "links" | "notes" | "profiles" | "tags" | "folder" | "favourite" | "imagesDir";
export type NewPersona = PersonaDraft &
  Partial<Pick<CanonicalPersona, Extras>> & {
    /** For a caller that must know the id before the record is written. */
    newId?: string;
  };
export type Added = { id: string; error?: undefined } | { id?: undefined; error: unknown };

function newRecord(persona: NewPersona, now: string): PersonaRecord {
  const { links, notes, profiles, tags = [], folder, favourite = false, imagesDir } = persona;
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "persona",
    id: persona.newId ?? randomUUID(),
    ...draftOf(persona),
    ...{ links, notes, profiles, tags: tidyTags(tags), folder, favourite, imagesDir },
    createdAt: now,
    updatedAt: now,
  };
}

export function copyOf(record: PersonaRecord): PersonaRecord {
  const copy = newRecord(
    { ...record, links: record.links && asUnlinked(record.links) },
    new Date().toISOString(),
  );
  return { ...omit(record, ["formerIds", "pasted"]), ...copy, copiedFrom: record.id };
}

export function withDraft(record: PersonaRecord, draft: PersonaDraft): PersonaRecord {
  return { ...omit(record, DRAFT_KEYS), ...draftOf(draft), updatedAt: new Date().toISOString() };
}

/** The personas on disk. Any number of processes may have one library open at once. */
export class Library {
  readonly home: string;
  /** Why nothing can be changed, when that is so. */
  readonly readOnly: string | undefined;
  readonly gate: WriteGate;
  readonly records: Records;
  readonly blobs: Blobs;
  readonly lorebooks: Lorebooks;
  readonly history: History;
  readonly recents: Recents;
  readonly catalogue: Catalogue;
  #announce: ((id: string) => void) | undefined;
  #stopWatching: (() => void) | undefined;

  static async open(home: string): Promise<Library> {
    const { readOnly, isOlder } = await checkManifest(home);
    const library = new Library(home, readOnly);
    try {
      if (isOlder) await (await import("./formats/migrate.ts")).migrate(library);
      // What cannot be moved stays where it is, for the next start.
      if (!readOnly) await moveOutOfCache(home).catch(() => undefined);
      return library;
    } catch (error) {
      return new Library(home, `The library is read-only until it can be upgraded. ${messageOf(error)}`);
    }
  }

  private constructor(home: string, readOnly: string | undefined) {
    this.home = home;
    this.readOnly = readOnly;
    this.gate = new WriteGate(home, readOnly);
    this.records = new Records(home, (id) => this.noteChange(id));
    this.blobs = new Blobs(home, this.gate);
    this.lorebooks = new Lorebooks(home, this.blobs);
    this.history = new History(home);
    this.recents = new Recents(home);
    this.catalogue = new Catalogue(home, this.records, this.recents);
  }

  /** Finds a persona in the trash too. */
  async get(id: string): Promise<CanonicalPersona> {
    return (await this.records.require(id)).record;
  }

  /** A persona as the editor sees it: the draft and its filing, and nothing of the source file's contents. */
  async load(id: string): Promise<LoadedPersona> {
    const { record, place } = await this.records.require(id);
    const [source] = sourcesOf(record);
    return {
      ...pick(record, [
        "id",
        "tags",
        "folder",
        "favourite",
        "imagesDir",
        "copiedFrom",
        "createdAt",
        "updatedAt",
      ]),
      draft: draftOf(record),
      revision: revisionOf(record),
      source: source && { format: source.format, fileName: source.escrow.fileName },
      trashed: place === "trash",
      readOnly: Boolean(this.readOnly) || isNewer(record),
    };
  }

  list(query: Partial<ShelfQuery> = {}): Promise<PersonaSummary[]> {
    return this.catalogue.find(shelfQuery.parse(query));
  }

  async overview(): Promise<LibraryOverview> {
    const { home, readOnly } = this;
    return {
      home,
      readOnly,
      unfinishedRestore: await unfinishedRestore(home),
      ...(await this.catalogue.overview()),
    };
  }

  /** The id that a person meant by an id or the start of one. */
  async resolve(typed: string): Promise<string> {
    const prefix = typed.trim().toLowerCase();
    const startingSo = async (place: Place): Promise<string[]> =>
      prefix ? (await this.records.ids(place)).filter((id) => id.startsWith(prefix)) : [];
    const [id, ...others] = await startingSo("personas");
    if (id && !others.length) return id;
    if (id)
      throw new StudioError("ambiguous", `${others.length + 1} ids start with "${typed}". Give more of it.`);
    if ((await startingSo("trash")).length) throw new StudioError("not-found", `"${typed}" is in the trash.`);
    throw new StudioError(
      "not-found",
      `No persona has the id "${typed}". "persona-studio list" shows the ids.`,
    );
  }

  /** Returns the new ids in order. The blobs that the personas name are put first. */
  add(personas: NewPersona[]): Promise<string[]> {
    const now = new Date().toISOString();
    return this.#insert(personas.map((persona) => newRecord(persona, now)));
  }

  /** Like `add`, but one that cannot be stored stops no other. Gives each one's id or failure, in order. */
  async addEach(personas: NewPersona[]): Promise<Added[]> {
    const now = new Date().toISOString();
    const ready = once(async () => {
      this.gate.assertWritable();
      await this.blobs.settle();
    });
    const outcomes = await mapFiles(personas, async (persona): Promise<Added> => {
      try {
        await ready();
        const record = newRecord(persona, now);
        await this.records.write({ record, place: "personas" });
        return { id: record.id };
      } catch (error) {
        return { error };
      }
    });
    // They are on the shelf by now, so calling them failed would be untrue.
    await this.records.settle().catch(() => undefined);
    return outcomes;
  }

  async duplicate(ids: string[]): Promise<string[]> {
    const copies = await mapFiles(ids, async (id) => copyOf((await this.records.require(id)).record));
    return this.#insert(copies);
  }

  /** `revision` is the one that the edit started from. If the persona has moved on since, both are kept. */
  save(id: string, draft: PersonaDraft, revision: string): Promise<Saved> {
    return this.gate.exclusively(async () => {
      const { record, place } = await this.records.require(id);
      const stored = revisionOf(record);
      const saved: Saved = { revision: revisionOf(draft) };
      if (saved.revision === stored) return saved;
      assertChangeable(record);
      if (stored === revision) await this.history.keepIfDue(record, draft);
      else
        [saved.conflictCopy] = await this.#insert([organised(copyOf(record), { addTags: [CONFLICT_TAG] })]);
      const others = await this.#sharing(editedSharedBlocks(record, draft), [id]);
      await this.#write([...others, { record: withDraft(record, draft), place }]);
      return saved;
    });
  }

  /** Changes the draft as it is on disk at that moment, and keeps the old one as a version. */
  edit(id: string, change: (draft: PersonaDraft) => PersonaDraft): Promise<void> {
    const edited = (record: PersonaRecord): PersonaRecord | undefined => {
      const draft = change(draftOf(record));
      return revisionOf(draft) === revisionOf(record) ? undefined : withDraft(record, draft);
    };
    return this.update([id], edited, "edit");
  }

  /**
   * Changes records as they are at this moment, with no other writer in between. `change` gives `undefined` to
   * leave one alone. With a `reason`, each that changes goes to history first.
   */
  update(
    ids: string[],
    change: (record: PersonaRecord) => PersonaRecord | undefined | Promise<PersonaRecord | undefined>,
    reason?: VersionReason,
  ): Promise<void> {
    return this.gate.exclusively(async () => {
      const edited: Block[] = [];
      const changed = await mapFiles(new Set(ids), async (id): Promise<Found[]> => {
        const { record, place } = await this.records.require(id);
        const next = await change(record);
        if (!next) return [];
        assertChangeable(record);
        if (reason) await this.history.keep(record, reason);
        edited.push(...editedSharedBlocks(record, next));
        return [{ record: next, place }];
      });
      await this.#write([...(await this.#sharing(edited, ids)), ...changed.flat()]);
    });
  }

  /** Keeps the saved text as a version, whatever the time since the last one. */
  keepVersion(id: string): Promise<void> {
    return this.gate.exclusively(async () => this.history.keep(await this.get(id), "restore"));
  }

  organise(ids: string[], changes: Filing): Promise<void> {
    return this.gate.exclusively(async () => {
      const found = await mapFiles(new Set(ids), (id) => this.records.require(id));
      await this.#write(found.map(({ record, place }) => ({ record: organised(record, changes), place })));
    });
  }

  trash(ids: string[]): Promise<void> {
    return this.#move(ids, "personas", "trash");
  }

  restore(ids: string[]): Promise<void> {
    return this.#move(ids, "trash", "personas");
  }

  /** Reports changes by this process and by others, a batch at a time, until `close`. */
  watch(listener: (ids: string[]) => void): void {
    const pending = new Set<string>();
    const flush = throttle(() => {
      const ids = [...pending];
      pending.clear();
      if (ids.length) listener(ids);
    }, ANNOUNCE_EVERY_MS);
    this.#announce = (id) => {
      pending.add(id);
      flush();
    };
    const stop = watchRecords(this.records, (id) => this.noteChange(id));
    this.catalogue.isWatched = true;
    this.#stopWatching = () => {
      stop();
      flush.cancel();
      this.#announce = undefined;
      this.catalogue.isWatched = false;
    };
  }

  /** Looks for changes made while nothing was watching. */
  async rescan(): Promise<void> {
    for (const id of await this.catalogue.rescan()) this.noteChange(id);
  }

  noteChange(id: string): void {
    this.catalogue.invalidate(id);
    this.#announce?.(id);
  }

  /** Waits for writes and saves the index. Skipping this loses nothing but time at the next start. */
  async close(): Promise<void> {
    this.#stopWatching?.();
    await this.gate.idle();
    await this.catalogue.save();
  }

  /** The other personas, as these edits of shared blocks leave them. */
  async #sharing(edited: Block[], ids: string[]): Promise<Found[]> {
    return mapFiles(await reachedBy(this, edited, ids), async ({ record, place, draft }) => {
      await this.history.keepIfDue(record, draft);
      return { record: withDraft(record, draft), place };
    });
  }

  async #insert(records: PersonaRecord[]): Promise<string[]> {
    this.gate.assertWritable();
    await this.#write(records.map((record) => ({ record, place: "personas" })));
    return records.map(({ id }) => id);
  }

  async #write(batch: Found[]): Promise<void> {
    await this.blobs.settle();
    await mapFiles(batch, (found) => this.records.write(found));
    await this.records.settle();
  }

  #move(ids: string[], from: Place, to: Place): Promise<void> {
    return this.gate.exclusively(async () => {
      await mapFiles(new Set(ids), (id) => this.records.move(id, from, to));
      await this.records.settle();
    });
  }
}
