import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { type PersonaDraft, personaDraft, personaId } from "../../shared/persona/persona.ts";
import { type CanonicalPersona, canonicalPersona } from "../../shared/persona/record.ts";
import { hasCode, messageOf, StudioError } from "../../shared/studio-error.ts";
import { ifMissing, moveFile, namesIn, syncFolder, writeJson } from "../files/durable-files.ts";
import { isNewer, upgraded } from "./formats/upgrade.ts";
import type { RecordKind, Stamped } from "./record-kind.ts";
import { parseStored } from "./stored-json.ts";

export type PersonaRecord = CanonicalPersona;
/** Keys that a later release or a person added are carried through a save. */
export const storedRecord = canonicalPersona.loose();

const NEWER = "It was saved by a newer Persona Studio. Update the app to";

/** The folders that hold records. Which one a record is in is all that says whether it is trashed. */
export const PLACES = ["personas", "trash"] as const;
export type Place = (typeof PLACES)[number];

/** The place of what is not in the trash, for every kind of record. */
export const SHELF: Place = "personas";

export interface Found<Stored = PersonaRecord> {
  record: Stored;
  place: Place;
}

/** Parsing drops what is not draft and puts the keys in one order. */
export function revisionBy<Draft>(schema: z.ZodType<Draft>, draft: Draft): string {
  return createHash("sha256")
    .update(JSON.stringify(schema.parse(draft)))
    .digest("hex")
    .slice(0, 32);
}

export const revisionOf = (draft: PersonaDraft): string => revisionBy(personaDraft, draft);

/** A newer record is read too, as far as it still has today's shape. */
export function readAs<Stored>(schema: z.ZodType<Stored>, json: unknown): Stored {
  const { data, error } = schema.safeParse(json);
  if (data) return data;
  throw isNewer(json) ? new StudioError("newer", `${NEWER} open it.`) : error;
}

export const recordFrom = (json: unknown): PersonaRecord => readAs(storedRecord, upgraded("record", json));

export const parseRecord = (bytes: Uint8Array, id: string): PersonaRecord => parseAs(recordFrom, bytes, id);

export function parseAs<Stored extends Stamped>(
  from: (json: unknown) => Stored,
  bytes: Uint8Array,
  id: string,
): Stored {
  const record = parseStored(bytes, from);
  if (record.id !== id) throw new StudioError("damaged", "Its id does not match its file name.");
  return record;
}

export function idOfFile(name: string): string | undefined {
  return name.endsWith(".json") ? name.slice(0, -".json".length) : undefined;
}

/** Sync clients name a conflict copy in many ways, but each keeps the record's id and adds to it. */
export function copiedId(stem: string): string | undefined {
  const id = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/.exec(stem)?.[0];
  return id === stem ? undefined : id;
}

export function assertNotNewer(record: Stamped, name: string): void {
  if (isNewer(record)) throw new StudioError("newer", `${name} is read-only. ${NEWER} change it.`);
}

export const assertChangeable = (record: PersonaRecord): void => assertNotNewer(record, record.body.name);

type Kind<Stored extends Stamped> = Pick<
  RecordKind<Stored, Stored>,
  "noun" | "folders" | "schema" | "recordFrom" | "nameOf"
>;

/** One JSON file for each record. */
export class Records<Stored extends Stamped = PersonaRecord> {
  readonly #kind: Kind<Stored>;
  readonly #home: string;
  readonly #onChange: (id: string) => void;

  constructor(home: string, kind: Kind<Stored>, onChange: (id: string) => void) {
    this.#home = home;
    this.#kind = kind;
    this.#onChange = onChange;
  }

  folder(place: Place): string {
    return join(this.#home, this.#kind.folders[place]);
  }

  path(place: Place, id: string): string {
    return join(this.folder(place), `${id}.json`);
  }

  async ids(place: Place): Promise<string[]> {
    return (await this.stems(place)).filter((stem) => !copiedId(stem));
  }

  /** The names of all the JSON files there, conflict copies too. */
  async stems(place: Place): Promise<string[]> {
    const names = await namesIn(this.folder(place));
    // macOS leaves a hidden "._" twin beside each file on some disks.
    return names.filter((name) => !name.startsWith(".")).flatMap((name) => idOfFile(name) ?? []);
  }

  parse(bytes: Uint8Array, id: string): Stored {
    return parseAs(this.#kind.recordFrom, bytes, id);
  }

  async find(id: string): Promise<Found<Stored> | undefined> {
    if (!personaId.safeParse(id).success) return undefined;
    for (const place of PLACES) {
      const path = this.path(place, id);
      const bytes = await readFile(path).catch(ifMissing);
      if (!bytes) continue;
      try {
        return { record: this.parse(bytes, id), place };
      } catch (error) {
        if (hasCode(error, "newer")) throw new StudioError("newer", `${path}: ${messageOf(error)}`);
        throw new StudioError("damaged", `${path} is damaged and was left untouched. ${messageOf(error)}`);
      }
    }
    return undefined;
  }

  async require(id: string): Promise<Found<Stored>> {
    const found = await this.find(id);
    if (!found)
      throw new StudioError("not-found", `The library has no ${this.#kind.noun} with the id ${id}.`);
    return found;
  }

  /** Validates first: a record that could not be read back must never replace one that can. */
  async write({ record, place }: Found<Stored>): Promise<void> {
    assertNotNewer(record, this.#kind.nameOf(record));
    await writeJson(this.path(place, record.id), this.#kind.schema.parse(record));
    this.#onChange(record.id);
  }

  /** A record that is not in `from` is left where it is. */
  async move(id: string, from: Place, to: Place): Promise<void> {
    await mkdir(this.folder(to), { recursive: true });
    await moveFile(this.path(from, personaId.parse(id)), this.path(to, id)).catch(ifMissing);
    this.#onChange(id);
  }

  async settle(): Promise<void> {
    await Promise.all(PLACES.map((place) => syncFolder(this.folder(place))));
  }
}
