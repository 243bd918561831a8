import { join } from "node:path";
import { isEqual, omit } from "es-toolkit";
import type { LoadedLorebook, LorebookGlance, LorebookHit } from "../../shared/ipc/lorebooks.ts";
import { searchTerms } from "../../shared/library/search-text.ts";
import { type LorebookDraft, type LorebookSummary, lorebookDraftOf } from "../../shared/lorebook/lorebook.ts";
import type { LorebookLink, LorebookRecord } from "../../shared/lorebook/record.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { uuidOfHash } from "../../shared/uuid-of-hash.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Blobs } from "./blobs.ts";
import { collator } from "./catalogue/name-order.ts";
import { isNewer } from "./formats/upgrade.ts";
import { LOREBOOKS, labelRecord, lorebookCopy, newLorebookRecord } from "./lorebook-kind.ts";
import { LorebookText } from "./lorebook-text.ts";
import { RecordIndex } from "./record-index.ts";
import { RecordStore } from "./record-store.ts";
import { type Found, type Place, SHELF } from "./records.ts";
import type { WriteGate } from "./write-gate.ts";

type Summary = LorebookSummary & { updatedAt: string };

function summarise({ id, name, entries, unread, updatedAt }: LorebookRecord): Summary {
  return { id, name, entryCount: unread ?? entries.length, updatedAt };
}

/** More than the tallest window shows. */
const OPENING_ENTRIES = 48;
const EXCERPT_LENGTH = 160;

type Indexed = Pick<LorebookGlance, "revision" | "opening"> & {
  summary: Summary;
  /** Its copies in installs that no sync has given this revision. */
  unsynced: { path: string; key: string }[];
};

function indexed(record: LorebookRecord): Indexed {
  const opening = record.entries
    .slice(0, OPENING_ENTRIES)
    .map(({ id, title, keys, content, enabled, constant }) => ({
      ...{ id, title, keys, enabled, constant },
      content: content.slice(0, EXCERPT_LENGTH),
    }));
  const revision = LOREBOOKS.revisionOf(record);
  const unsynced = (record.links ?? []).flatMap(({ place, key, synced, unlinked }) =>
    place?.kind === "install" && key && !unlinked && synced !== revision ? { path: place.path, key } : [],
  );
  return { summary: summarise(record), revision, opening, unsynced };
}

export class Lorebooks extends RecordStore<LorebookRecord, LorebookDraft> {
  readonly index: RecordIndex<Indexed, LorebookRecord>;
  readonly #isReadOnly: boolean;
  #texts = new Map<string, LorebookText | undefined>();

  constructor(home: string, gate: WriteGate, blobs: Blobs, readOnly: string | undefined) {
    super(home, LOREBOOKS, gate, blobs);
    this.index = new RecordIndex(this.records, join(home, "cache", "index", "lorebooks.jsonl"), indexed);
    this.#isReadOnly = Boolean(readOnly);
  }

  override async require(id: string): Promise<Found<LorebookRecord>> {
    const { record, place } = await super.require(id);
    return { record: await this.withEntries(record), place };
  }

  /** Reads the entries from the escrow, if they are still only there. */
  async withEntries(record: LorebookRecord): Promise<LorebookRecord> {
    const [{ name, links }, isUnread] = [record, record.unread !== undefined];
    if (!isUnread || !links?.[0]) return record;
    const { readLorebook } = await import("../../codecs/lorebook/read.ts");
    try {
      const { draft } = readLorebook({ name, bytes: await this.blobs.read(links[0].blob) });
      return { ...omit(record, ["unread"]), ...draft, name };
    } catch (error) {
      throw new StudioError("damaged", `The entries of ${name} cannot be read. ${messageOf(error)}`);
    }
  }

  async load(id: string): Promise<LoadedLorebook> {
    const { record, place } = await this.require(id);
    const { createdAt, updatedAt } = record;
    return {
      ...{ id, createdAt, updatedAt },
      draft: lorebookDraftOf(record),
      revision: this.kind.revisionOf(record),
      trashed: place === "trash",
      readOnly: this.#isReadOnly || isNewer(record),
    };
  }

  /** By name. */
  async list(place: Place = SHELF): Promise<Summary[]> {
    await this.index.rescan();
    return [...this.index.entries.values()]
      .flatMap((entry) => (entry.place === place && entry.value?.summary) || [])
      .sort((a, b) => collator.compare(a.name, b.name));
  }

  /** Whether a lorebook has changed since it was synced with this copy, as of the last `list`. */
  isAheadOf(id: string, copy: { path: string; key: string }): boolean {
    const { value, place } = this.index.entries.get(id) ?? {};
    return place === SHELF && Boolean(value?.unsynced.some((each) => isEqual(each, copy)));
  }

  async glance(id: string): Promise<LorebookGlance | null> {
    this.index.invalidate(id);
    await this.index.update();
    const { value, place } = this.index.entries.get(id) ?? {};
    if (!value) return null;
    return { ...value.summary, revision: value.revision, opening: value.opening, trashed: place === "trash" };
  }

  async search(search: string): Promise<LorebookHit[]> {
    const terms = searchTerms(search);
    const texts = await mapFiles(await this.list(), async ({ id }) => {
      const key = `${id} ${this.index.entries.get(id)?.stamp}`;
      const read = (): Promise<LorebookText | undefined> =>
        this.get(id).then(
          (record) => new LorebookText(record),
          () => undefined,
        );
      return [key, this.#texts.has(key) ? this.#texts.get(key) : await read()] as const;
    });
    this.#texts = new Map(texts);
    return texts.flatMap(([, text]) => text?.find(terms) ?? []);
  }

  /** The blobs that the links name are put first. */
  async add(
    draft: LorebookDraft,
    { id, links }: { id?: string; links?: LorebookLink[] } = {},
  ): Promise<string> {
    return (await this.insert([{ ...newLorebookRecord(draft, id), links }]))[0] as string;
  }

  async duplicate(ids: string[]): Promise<string[]> {
    return this.insert(await mapFiles(ids, async (id) => lorebookCopy(await this.get(id), "copy")));
  }

  async put({
    bytes,
    ...label
  }: Omit<LorebookSummary, "id"> & { bytes: Uint8Array }): Promise<LorebookSummary> {
    const blob = await this.blobs.put(bytes);
    await this.adopt(blob, label);
    return summarise((await this.records.require(uuidOfHash(blob))).record);
  }

  /** Makes a lorebook of a stored file, unless there is one already. Says whether it did. */
  async adopt(blob: string, label: { name: string; entryCount: number }): Promise<boolean> {
    const id = uuidOfHash(blob);
    if (await this.records.find(id).catch(() => true)) return false;
    await this.insert([labelRecord(id, blob, label)]);
    return true;
  }
}
