/**
 * The text of a change is a version in its record's history folder, and so is deleted for good with it. Its name
 * keeps it out of the History list, which a sync after every sentence would flood.
 */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { personaDraft } from "../../../shared/persona/persona.ts";
import type { SyncChange } from "../../../shared/sync/journal.ts";
import { writeJson } from "../../files/durable-files.ts";
import { SCHEMA_VERSION } from "../../library/formats/upgrade.ts";
import type { Library } from "../../library/library.ts";
import { readIfSound } from "../../library/stored-json.ts";
import { type LorebookVersion, lorebookVersion } from "./lorebook-changes.ts";

const held = z.object({
  draft: personaDraft,
  filing: z.object({ tags: z.array(z.string()).optional(), folder: z.string().optional() }).optional(),
});

/** What was there before the change, and what it became. */
const changeVersion = held.extend({
  became: held,
  /** Given when the drafts are what an app held, and not the persona itself. */
  copy: z.object({ format: z.string(), variant: z.string().optional() }).optional(),
});
export type ChangeVersion = z.infer<typeof changeVersion>;

export function storeOf(library: Library, { lorebook }: SyncChange): Library | Library["lorebooks"] {
  return lorebook ? library.lorebooks : library;
}

const pathOf = (library: Library, change: SyncChange): string =>
  join(storeOf(library, change).history.folder(change.lorebook ?? change.persona), `sync-${change.id}.json`);

export function readVersion(library: Library, change: SyncChange): Promise<ChangeVersion | undefined> {
  return readIfSound(pathOf(library, change), changeVersion.parse);
}

export function readLorebookVersion(
  library: Library,
  change: SyncChange,
): Promise<LorebookVersion | undefined> {
  return readIfSound(pathOf(library, change), lorebookVersion.parse);
}

export function writeVersion(
  library: Library,
  change: SyncChange,
  version: ChangeVersion | LorebookVersion,
): Promise<void> {
  const reason = change.kind === "sent" ? "send" : "import";
  return writeJson(pathOf(library, change), {
    schemaVersion: SCHEMA_VERSION,
    savedAt: change.at,
    reason,
    ...version,
  });
}

export function removeVersion(library: Library, change: SyncChange): Promise<void> {
  return rm(pathOf(library, change), { force: true });
}
