import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type PersonaDraft, personaDraft, personaId } from "../../shared/persona/persona.ts";
import { type CanonicalPersona, canonicalPersona } from "../../shared/persona/record.ts";
import { hasCode, messageOf, StudioError } from "../../shared/studio-error.ts";
import { ifMissing, moveFile, namesIn, syncFolder, writeJson } from "../files/durable-files.ts";
import { isNewer, upgraded } from "./formats/upgrade.ts";
import { parseStored } from "./stored-json.ts";

export type PersonaRecord = CanonicalPersona;
/** Keys that a later release or a person added are carried through a save. */
export const storedRecord = canonicalPersona.loose();

const NEWER = "It was saved by a newer Persona Studio. Update the app to";

/** The folders that hold records. Which one a record is in is all that says whether it is trashed. */
export const PLACES = ["personas", "trash"] as const;
export type Place = (typeof PLACES)[number];

export interface Found {
  record: PersonaRecord;
  place: Place;
}

export function revisionOf(draft: PersonaDraft): string {
  // Parsing drops what is not draft and puts the keys in one order.
  return createHash("sha256")
    .update(JSON.stringify(personaDraft.parse(draft)))
    .digest("hex")
    .slice(0, 32);
}

/** A newer record is read too, as far as it still has today's shape. */
export function recordFrom(json: unknown): PersonaRecord {
  const { data, error } = storedRecord.safeParse(upgraded("record", json));
  if (data) return data;
  throw isNewer(json) ? new StudioError("newer", `${NEWER} open it.`) : error;
}

export function parseRecord(bytes: Uint8Array, id: string): PersonaRecord {
  const record = parseStored(bytes, recordFrom);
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

export function assertChangeable(record: PersonaRecord): void {
  if (isNewer(record))
    throw new StudioError("newer", `${record.body.name} is read-only. ${NEWER} change it.`);
}

/** One JSON file for each persona. */
export class Records {
  readonly #home: string;
  readonly #onChange: (id: string) => void;

  constructor(home: string, onChange: (id: string) => void) {
    this.#home = home;
    this.#onChange = onChange;
  }

  folder(place: Place): string {
    return join(this.#home, place);
  }

  path(place: Place, id: string): string {
    return join(this.#home, place, `${id}.json`);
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

  async find(id: string): Promise<Found | undefined> {
    if (!personaId.safeParse(id).success) return undefined;
    for (const place of PLACES) {
      const path = this.path(place, id);
      const bytes = await readFile(path).catch(ifMissing);
      if (!bytes) continue;
      try {
        return { record: parseRecord(bytes, id), place };
      } catch (error) {
        if (hasCode(error, "newer")) throw new StudioError("newer", `${path}: ${messageOf(error)}`);
        throw new StudioError("damaged", `${path} is damaged and was left untouched. ${messageOf(error)}`);
      }
    }
    return undefined;
  }

  async require(id: string): Promise<Found> {
    const found = await this.find(id);
    if (!found) throw new StudioError("not-found", `The library has no persona with the id ${id}.`);
    return found;
  }

  /** Validates first: a record that could not be read back must never replace one that can. */
  async write({ record, place }: Found): Promise<void> {
    assertChangeable(record);
    await writeJson(this.path(place, record.id), storedRecord.parse(record));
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
