import { randomUUID } from "node:crypto";
import { isEqual, omit } from "es-toolkit";
import { z } from "zod";
import {
  type LorebookDraft,
  lorebookDraft,
  lorebookDraftOf,
  newLorebook,
} from "../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { type LorebookRecord, lorebookRecord } from "../../shared/lorebook/record.ts";
import { blobHash } from "../../shared/stored-schema.ts";
import { SCHEMA_VERSION } from "./formats/upgrade.ts";
import { versionOf } from "./history.ts";
import type { RecordKind } from "./record-kind.ts";
import { readAs, revisionBy } from "./records.ts";

/** A change to more entries at once is a bulk edit, which gets a version without a look at its words. */
const MOST_COMPARED = 10;

export const storedLorebook = lorebookRecord.loose();
export const storedLorebookVersion = versionOf(lorebookDraft.loose());

export function newLorebookRecord(draft: LorebookDraft, id: string = randomUUID()): LorebookRecord {
  const now = new Date().toISOString();
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "lorebook",
    id,
    ...lorebookDraftOf(draft),
    createdAt: now,
    updatedAt: now,
  };
}

/** The record of a lorebook that is so far only a name on a stored file. It is the same whenever it is made. */
export function labelRecord(
  id: string,
  blob: string,
  label: { name: string; entryCount: number },
): LorebookRecord {
  const [{ name, entryCount }, at] = [label, new Date(0).toISOString()];
  return {
    ...newLorebookRecord(newLorebook(name), id),
    links: [{ id: "source", name, blob, isEscrow: true, agreedAt: at }],
    ...{ unread: entryCount, createdAt: at, updatedAt: at },
  };
}

const label = z.object({
  schemaVersion: z.literal("2"),
  id: z.uuid(),
  name: z.string(),
  entryCount: z.int(),
  escrow: z.object({ blob: blobHash }),
});

function recordFrom(json: unknown): LorebookRecord {
  const { data } = label.safeParse(json);
  return data ? labelRecord(data.id, data.escrow.blob, data) : readAs(storedLorebook, json);
}

/** Its links once it keeps the escrows, and none of the copies. */
export function escrowsAlone({ links }: LorebookRecord): LorebookRecord["links"] {
  return links?.filter(({ isEscrow }) => isEscrow).map((link) => ({ ...link, unlinked: true }));
}

export function lorebookCopy(record: LorebookRecord, suffix: string): LorebookRecord {
  return {
    ...record,
    ...newLorebookRecord({ ...record, name: `${lorebookName(record)} (${suffix})` }),
    links: escrowsAlone(record),
  };
}

function losesEntries({ entries }: LorebookDraft, next: LorebookDraft): boolean {
  const now = new Map(next.entries.map((entry) => [entry.id, entry]));
  const changed = entries.filter((entry) => !isEqual(entry, now.get(entry.id)));
  return changed.length > MOST_COMPARED || changed.some(({ id, content }) => content && !now.has(id));
}

export const LOREBOOKS: RecordKind<LorebookRecord, LorebookDraft> = {
  noun: "lorebook",
  listCommand: "lorebooks list",
  folders: { personas: "lorebooks", trash: "lorebooks/trash", history: "lorebooks/history" },
  schema: storedLorebook,
  recordFrom,
  versionFrom: (json) => storedLorebookVersion.parse(json),
  nameOf: lorebookName,
  draftOf: lorebookDraftOf,
  revisionOf: (draft) => revisionBy(lorebookDraft, lorebookDraftOf(draft)),
  withDraft: (record, draft) => ({
    ...omit(record, ["description", "kept", "unread"]),
    ...lorebookDraftOf(draft),
    updatedAt: new Date().toISOString(),
  }),
  conflictCopyOf: (record) => lorebookCopy(record, "conflict"),
  escrowsOf: () => [],
  isBlank: ({ description, entries }) => !description && !entries.length,
  losesPart: losesEntries,
};
