import { once, pick } from "es-toolkit";
import type { LoadedPersona } from "../../shared/ipc/library.ts";
import {
  type LibraryOverview,
  type PersonaSummary,
  type ShelfQuery,
  shelfQuery,
} from "../../shared/library/shelf.ts";
import { draftOf } from "../../shared/persona/draft-of.ts";
import { sourcesOf } from "../../shared/persona/link.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import { Blobs } from "./blobs.ts";
import { Catalogue } from "./catalogue/catalogue.ts";
import { Recents } from "./catalogue/recents.ts";
import { isNewer } from "./formats/upgrade.ts";
import { Lorebooks } from "./lorebooks.ts";
import { checkManifest } from "./manifest.ts";
import { moveOutOfCache } from "./model-work.ts";
import { type Filing, organised } from "./organise.ts";
import { copyOf, type NewPersona, newRecord, PERSONAS, withDraft } from "./persona-kind.ts";
import { RecordStore } from "./record-store.ts";
import { type Found, type PersonaRecord, revisionOf } from "./records.ts";
import { unfinishedRestore } from "./safekeeping/restore-marker.ts";
import { editedSharedBlocks, reachedBy } from "./shared-blocks.ts";
import { WriteGate } from "./write-gate.ts";

export { copyOf, type NewPersona, withDraft };
export type Added = { id: string; error?: undefined } | { id?: undefined; error: unknown };

/** The personas on disk. Any number of processes may have one library open at once. */
export class Library extends RecordStore<PersonaRecord, PersonaDraft> {
  readonly home: string;
  /** Why nothing can be changed, when that is so. */
  readonly readOnly: string | undefined;
  readonly lorebooks: Lorebooks;
  readonly recents: Recents;
  readonly catalogue: Catalogue;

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
    const gate = new WriteGate(home, readOnly);
    super(home, PERSONAS, gate, new Blobs(home, gate));
    this.home = home;
    this.readOnly = readOnly;
    this.lorebooks = new Lorebooks(home, gate, this.blobs, readOnly);
    this.recents = new Recents(home);
    this.catalogue = new Catalogue(home, this.records, this.recents, this.lorebooks);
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
        "boardChoices",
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

  /** Returns the new ids in order. The blobs that the personas name are put first. */
  add(personas: NewPersona[]): Promise<string[]> {
    const now = new Date().toISOString();
    return this.insert(personas.map((persona) => newRecord(persona, now)));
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
    return this.insert(copies);
  }

  organise(ids: string[], changes: Filing): Promise<void> {
    return this.gate.exclusively(async () => {
      const found = await mapFiles(new Set(ids), (id) => this.records.require(id));
      await this.write(found.map(({ record, place }) => ({ record: organised(record, changes), place })));
    });
  }

  override watch(listener: (ids: string[]) => void): void {
    super.watch(listener);
    this.catalogue.isWatched = true;
  }

  override noteChange(id: string): void {
    this.catalogue.invalidate(id);
    super.noteChange(id);
  }

  /** Looks for changes made while nothing was watching. */
  async rescan(): Promise<void> {
    for (const id of await this.catalogue.rescan()) this.noteChange(id);
    for (const id of await this.lorebooks.index.rescan()) this.lorebooks.noteChange(id);
  }

  /** Waits for writes and saves the index. Skipping this loses nothing but time at the next start. */
  async close(): Promise<void> {
    this.stopWatching();
    this.lorebooks.stopWatching();
    this.catalogue.isWatched = false;
    await this.gate.idle();
    await Promise.all([this.catalogue.save(), this.lorebooks.index.save()]);
  }

  /** The other personas, as these edits of shared blocks leave them. */
  protected override async alsoChanged(
    edits: [PersonaRecord, PersonaRecord][],
    ids: string[],
  ): Promise<Found[]> {
    const edited = edits.flatMap(([before, after]) => editedSharedBlocks(before, after));
    return mapFiles(await reachedBy(this, edited, ids), async ({ record, place, draft }) => {
      await this.history.keepIfDue(record, draft);
      return { record: withDraft(record, draft), place };
    });
  }
}
