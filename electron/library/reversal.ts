/** Takes back an action that changed whole records, links and all, such as a merge. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { difference, isEqual, omit, pick } from "es-toolkit";
import { displayName } from "../../shared/library/wording.ts";
import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";
import type { LorebookRecord } from "../../shared/lorebook/record.ts";
import { asUnlinked } from "../../shared/persona/link.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Library } from "./library.ts";
import { escrowsAlone } from "./lorebook-kind.ts";
import type { Stamped } from "./record-kind.ts";
import type { RecordStore } from "./record-store.ts";
import { type Found, type PersonaRecord, type Place, SHELF } from "./records.ts";
import { lorebookNeeds, needsOf } from "./safekeeping/inspect.ts";

interface Linked extends Stamped {
  links?: { id: string }[];
}

/** What a reversal has to know of a kind of record. */
interface Reversible<Stored extends Draft & Linked, Draft> {
  store: RecordStore<Stored, Draft>;
  /** What it has beside its draft and its links. */
  belongings: (keyof Stored)[];
  needsOf(record: Stored): { names: string[] };
  /** Its links once it is home to no copy. */
  unlinked(record: Stored): Stored["links"];
}

/** One record on either side of an action. */
interface Turn<Stored> {
  from: Found<Stored>;
  to: Found<Stored>;
}

const refusal = (cause: string): StudioError =>
  new StudioError("changed", `That step was skipped: ${cause}. History has the earlier text.`);

/** What an action did to the records of one kind. */
class Turns<Stored extends Draft & Linked, Draft> {
  readonly #kind: Reversible<Stored, Draft>;
  #turns: Turn<Stored>[] = [];

  constructor(kind: Reversible<Stored, Draft>) {
    this.#kind = kind;
  }

  async begin(ids: string[]): Promise<void> {
    this.#turns = (await this.#findAll(ids)).map((from) => ({ from, to: from }));
  }

  /** A record that the action made is taken back into the trash. Gives the ids of those that changed. */
  async end(made: string[]): Promise<string[]> {
    const { store, unlinked } = this.#kind;
    const known = await mapFiles(this.#turns, async ({ from }) => ({
      from,
      to: await store.require(from.record.id),
    }));
    const added = (await this.#findAll(made)).map(
      (to): Turn<Stored> => ({
        from: { record: { ...to.record, links: unlinked(to.record) }, place: "trash" },
        to,
      }),
    );
    this.#turns = [...known, ...added].filter(({ from, to }) => !isEqual(from, to));
    return this.#turns.map(({ to }) => to.record.id);
  }

  /** Throws if a record cannot be turned. Otherwise gives the function that turns them all. */
  async prepare(home: string, isUndo: boolean): Promise<() => Promise<void>> {
    const { store, needsOf } = this.#kind;
    const turns = this.#turns.map(({ from, to }) => (isUndo ? { from: to, to: from } : { from, to }));
    const byId = new Map(turns.map((turn) => [turn.from.record.id, turn]));
    const nextOf = (now: Stored): Stored => this.#turned(now, byId.get(now.id) as Turn<Stored>);
    const isGone = (name: string): boolean => name.startsWith("blobs/") && !existsSync(join(home, name));
    const present = await this.#findAll([...byId.keys()]);
    const wanted = present.flatMap(({ record }) =>
      difference(needsOf(nextOf(record)).names, needsOf(record).names),
    );
    if (present.length < byId.size || wanted.some(isGone)) throw refusal("a part of it was deleted for good");
    const moving = (place: Place): string[] =>
      turns.flatMap(({ from, to }) => (to.place === place && from.place !== place ? to.record.id : []));
    return async () => {
      // In this order, a kill leaves every text on the shelf.
      await store.restore(moving(SHELF));
      await store.update([...byId.keys()], nextOf, "restore");
      await store.trash(moving("trash"));
    };
  }

  /** An id of another kind of record finds nothing. */
  async #findAll(ids: string[]): Promise<Found<Stored>[]> {
    const { store } = this.#kind;
    const found = await mapFiles(new Set(ids), async (id) =>
      (await store.records.find(id)) ? [await store.require(id)] : [],
    );
    return found.flat();
  }

  /** What the action did not touch stays as it is now, and so does filing that has changed since. */
  #turned(now: Stored, { from: { record: from }, to: { record: to } }: Turn<Stored>): Stored {
    const { kind } = this.#kind.store;
    const isEdit = kind.revisionOf(from) !== kind.revisionOf(to);
    if (isEdit && kind.revisionOf(now) !== kind.revisionOf(from)) throw this.#changedSince(now);
    const keys = this.#kind.belongings.filter((key) => isEqual(now[key], from[key]));
    return {
      ...omit(isEdit ? kind.withDraft(now, kind.draftOf(to)) : now, keys),
      ...pick(to, keys),
      links: isEqual(now.links, from.links) ? to.links : this.#turnedLinks(now, from, to),
    } as unknown as Stored;
  }

  /** A base says what its copy holds, so one that has moved on since cannot be put back. */
  #turnedLinks(now: Stored, from: Stored, to: Stored): Linked["links"] {
    const ids = new Set([to, now, from].flatMap(({ links = [] }) => links.map(({ id }) => id)));
    return [...ids].flatMap((id) => {
      const [present, was, wanted] = [now, from, to].map(({ links }) =>
        links?.find((link) => link.id === id),
      );
      if (isEqual(was, wanted)) return present ?? [];
      if (!isEqual(present, was)) throw this.#changedSince(now);
      return wanted ?? [];
    });
  }

  #changedSince(record: Stored): StudioError {
    return refusal(`${displayName(this.#kind.store.kind.nameOf(record))} has changed since`);
  }
}

/** The personas and lorebooks on either side of one action. */
export class Reversal {
  readonly #home: string;
  readonly #kinds: [Turns<PersonaRecord, PersonaDraft>, Turns<LorebookRecord, LorebookDraft>];

  /** Notes the records that the action may change. */
  static async begin(library: Library, ids: string[]): Promise<Reversal> {
    const reversal = new Reversal(library);
    for (const turns of reversal.#kinds) await turns.begin(ids);
    return reversal;
  }

  private constructor(library: Library) {
    this.#home = library.home;
    this.#kinds = [
      new Turns<PersonaRecord, PersonaDraft>({
        store: library,
        belongings: ["tags", "folder", "favourite", "imagesDir", "boardChoices", "notes", "formerIds"],
        needsOf,
        unlinked: ({ links }) => links && asUnlinked(links),
      }),
      new Turns({ store: library.lorebooks, belongings: [], needsOf: lorebookNeeds, unlinked: escrowsAlone }),
    ];
  }

  /** Notes them afterwards, with those that it `made`. Gives the ids of those that it changed. */
  async end(made: string[]): Promise<string[]> {
    return (await Promise.all(this.#kinds.map((turns) => turns.end(made)))).flat();
  }

  /** Turns all of the records, or with an error none. */
  async take(direction: "undo" | "redo"): Promise<void> {
    const prepared = await Promise.all(
      this.#kinds.map((turns) => turns.prepare(this.#home, direction === "undo")),
    );
    for (const turn of prepared) await turn();
  }
}
