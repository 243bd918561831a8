import { randomUUID } from "node:crypto";
import { omit } from "es-toolkit";
import type { z } from "zod";
import { CONFLICT_TAG } from "../../shared/library/shelf.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { DRAFT_KEYS, draftOf } from "../../shared/persona/draft-of.ts";
import { asUnlinked, escrowedLinks } from "../../shared/persona/link.ts";
import { type PersonaDraft, personaDraft } from "../../shared/persona/persona.ts";
import type { CanonicalPersona } from "../../shared/persona/record.ts";
import { SCHEMA_VERSION, upgraded } from "./formats/upgrade.ts";
import { versionOf } from "./history.ts";
import { organised, tidyTags } from "./organise.ts";
import type { RecordKind } from "./record-kind.ts";
import { type PersonaRecord, recordFrom, revisionOf, storedRecord } from "./records.ts";

type Extras = "links" | "notes" | "profiles" | "tags" | "folder" | "favourite" | "imagesDir" | "boardChoices";
export type NewPersona = PersonaDraft &
  Partial<Pick<CanonicalPersona, Extras>> & {
    /** For a caller that must know the id before the record is written. */
    newId?: string;
  };

export function newRecord(persona: NewPersona, now: string): PersonaRecord {
  const { links, notes, profiles, tags = [], folder, favourite = false, imagesDir, boardChoices } = persona;
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "persona",
    id: persona.newId ?? randomUUID(),
    ...draftOf(persona),
    ...{ links, notes, profiles, tags: tidyTags(tags), folder, favourite, imagesDir, boardChoices },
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

export const storedVersion = versionOf(personaDraft.loose());

export function versionFrom(json: unknown): z.infer<typeof storedVersion> {
  return storedVersion.parse(upgraded("version", json));
}

export const PERSONAS: RecordKind<PersonaRecord, PersonaDraft> = {
  noun: "persona",
  listCommand: "list",
  folders: { personas: "personas", trash: "trash", history: "history" },
  schema: storedRecord,
  ...{ recordFrom, versionFrom, draftOf, revisionOf, withDraft },
  nameOf: ({ body }) => body.name,
  conflictCopyOf: (record) => organised(copyOf(record), { addTags: [CONFLICT_TAG] }),
  escrowsOf: (record) =>
    escrowedLinks(record).map(({ format, key, escrow: { blob, fileName } }) => ({
      format,
      blob,
      fileName,
      key,
    })),
  isBlank: ({ body }) => !isFilled(body),
  losesPart: ({ body: { media } }, next) =>
    media?.portrait !== undefined && media.portrait.ref !== next.body.media?.portrait?.ref,
};
