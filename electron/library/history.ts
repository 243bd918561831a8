import { basename, join } from "node:path";
import { orderBy, sortBy } from "es-toolkit";
import { z } from "zod";
import { VERSION_REASONS, type Version, type VersionReason } from "../../shared/library/history.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { blobHash, stored } from "../../shared/stored-schema.ts";
import { mapFiles, namesIn, writeJson } from "../files/durable-files.ts";
import { SCHEMA_VERSION } from "./formats/upgrade.ts";
import type { RecordKind, Stamped } from "./record-kind.ts";
import { heldBy, lengthOf, type Piece, removedPieces } from "./removed-text.ts";
import { readIfSound } from "./stored-json.ts";

/** Autosave runs every few keystrokes; history wants one version for each stretch of writing. */
const STRETCH_MS = 5 * 60_000;
/** A saved draft that has lost this many characters, at once or bit by bit, is worth a version of its own. */
const WORTH_KEEPING = 40;
const MAX_WATCHED = 16;

const VERSION_FILE = /^\d+-\w+\.json$/;

export const versionOf = <Draft extends z.ZodType>(draft: Draft) =>
  stored({
    schemaVersion: z.string(),
    savedAt: z.iso.datetime(),
    // A later release may have more reasons.
    reason: z.enum(VERSION_REASONS).catch("edit"),
    draft,
    /** The source files at the time, so that deleting for good can still find them. */
    escrows: z
      .array(stored({ format: z.string(), blob: blobHash, fileName: z.string(), key: z.string() }))
      .optional(),
  });

/** A saved draft that is no version, and how much of it no later draft or version holds. */
interface Watched<Stored> {
  record: Stored;
  lost: number;
}

/** Earlier drafts, as `history/<id>/<milliseconds when kept>-<revision>.json`. */
export class History<Stored extends Draft & Stamped, Draft> {
  readonly #kind: RecordKind<Stored, Draft>;
  readonly root: string;
  readonly #watched = new Map<string, Watched<Stored>[]>();

  constructor(home: string, kind: RecordKind<Stored, Draft>) {
    this.#kind = kind;
    this.root = join(home, kind.folders.history);
  }

  folder(id: string): string {
    return join(this.root, personaId.parse(id));
  }

  /** Newest first. */
  async paths(id: string): Promise<string[]> {
    const names = (await namesIn(this.folder(id))).filter((name) => VERSION_FILE.test(name));
    return names
      .sort()
      .reverse()
      .map((name) => join(this.folder(id), name));
  }

  /** Newest first. A damaged version hides no other. */
  async list(id: string): Promise<Version<Draft>[]> {
    const versions = await mapFiles(await this.paths(id), async (path) => {
      const version = await readIfSound(path, this.#kind.versionFrom);
      if (!version) return [];
      const { savedAt, reason, draft } = version;
      return { id: basename(path, ".json"), savedAt, reason, draft: this.#kind.draftOf(draft) };
    });
    return versions.flat();
  }

  /** Those worth showing, by their time. Some are kept only to name a source file, and repeat another's text. */
  async distinct(present: Stored): Promise<Version<Draft>[]> {
    const versions = await this.list(present.id);
    const revisions = versions.map(({ draft }) => this.#kind.revisionOf(draft));
    const presentRevision = this.#kind.revisionOf(present);
    const distinct = versions.filter(({ reason }, at) => {
      const newer = revisions[at - 1] ?? presentRevision;
      return !(revisions[at] === newer && (reason === "import" || reason === "sync"));
    });
    return orderBy(distinct, ["savedAt"], ["desc"]);
  }

  async keep(record: Stored, reason: VersionReason): Promise<void> {
    const revision = this.#kind.revisionOf(record);
    const newest = await this.#newest(record.id);
    const escrows = reason === "edit" ? [] : this.#kind.escrowsOf(record);
    if (newest?.revision === revision && !escrows.length) return;
    // The names give the order, so they must rise even when the clock does not.
    const keptAt = Math.max(Date.now(), (newest?.keptAt ?? 0) + 1);
    const version = this.#kind.versionFrom({
      schemaVersion: SCHEMA_VERSION,
      savedAt: record.updatedAt,
      reason,
      draft: this.#kind.draftOf(record),
      ...(escrows.length && { escrows }),
    });
    await writeJson(join(this.folder(record.id), `${keptAt}-${revision}.json`), version);
    this.forget(record.id);
  }

  /** Keeps the record if `next` starts a new stretch of writing, or else the draft that `next` leaves too little of. */
  async keepIfDue(record: Stored, next: Draft): Promise<void> {
    if (this.#kind.isBlank(record)) return;
    const newest = await this.#newest(record.id);
    const isDue =
      !newest || Math.abs(Date.now() - newest.keptAt) >= STRETCH_MS || this.#kind.losesPart(record, next);
    if (isDue) return this.keep(record, "edit");

    const removed = removedPieces(this.#kind.draftOf(record), this.#kind.draftOf(next));
    if (!removed.length) return;
    const version = await readIfSound(newest.path, this.#kind.versionFrom);
    const isKept = version ? heldBy(this.#kind.draftOf(version.draft)) : () => false;
    const watched = this.#charge(
      record,
      removed.filter((piece) => !isKept(piece)),
    );
    for (const each of watched) if (each.lost >= WORTH_KEEPING) await this.keep(each.record, "edit");
  }

  async holds(id: string, draft: Draft): Promise<boolean> {
    const ending = `-${this.#kind.revisionOf(draft)}.json`;
    return (await this.paths(id)).some((path) => path.endsWith(ending));
  }

  /** Lets go of the drafts that are only in memory. */
  forget(id: string): void {
    this.#watched.delete(id);
  }

  /** Counts the pieces against each watched draft that has them. `record` is watched if no other has them all. */
  #charge(record: Stored, pieces: Piece[]): Watched<Stored>[] {
    let watched = this.#watched.get(record.id) ?? [];
    const losses = watched.map((each) => lengthOf(pieces.filter(heldBy(this.#kind.draftOf(each.record)))));
    for (const [index, each] of watched.entries()) each.lost += losses[index] ?? 0;
    const lost = lengthOf(pieces);
    if (lost && !losses.includes(lost)) {
      const least = watched.length >= MAX_WATCHED && sortBy(watched, ["lost"])[0];
      watched = [...watched.filter((each) => each !== least), { record, lost }];
      this.#watched.set(record.id, watched);
    }
    return watched;
  }

  async #newest(id: string): Promise<{ path: string; keptAt: number; revision?: string } | undefined> {
    const [path] = await this.paths(id);
    if (!path) return undefined;
    const [keptAt, revision] = basename(path, ".json").split("-");
    return { path, keptAt: Number(keptAt), revision };
  }
}
