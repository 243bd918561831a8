/** Stores what a lorebook and its copy have agreed on. */
import { rm } from "node:fs/promises";
import { isEqual } from "es-toolkit";
import type { LorebookDraft } from "../../../../shared/lorebook/lorebook.ts";
import type { LorebookLink, LorebookRecord } from "../../../../shared/lorebook/record.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { mapFiles } from "../../../files/durable-files.ts";
import type { Library } from "../../../library/library.ts";
import { holdersByBlob, lorebookFiles, readHolders } from "../../../library/purge/mentions.ts";
import { arrivedLink } from "../../merge-lorebook-copy.ts";
import type { LorebookCopy, LoreRun } from "./lore-run.ts";

export interface Agreed extends Pick<LorebookLink, "entryIds" | "joined" | "synced"> {
  record: LorebookRecord;
  /** Given when the lorebook took changes from the copy. */
  draft?: LorebookDraft;
}

/** Each base is the whole lorebook, and a sync may follow every sentence, so the old ones must not pile up. */
function releaseBases(library: Library, hashes: string[]): Promise<void> {
  return library.gate.exclusively(async () => {
    const holdersOf = holdersByBlob(await readHolders(await lorebookFiles(library)));
    const unnamed = hashes.filter((hash) => !holdersOf(hash).length);
    await mapFiles(unnamed, (hash) => rm(library.blobs.path(hash), { force: true }));
  });
}

/** `leaving` are no longer in the copy. */
export async function storeCopy(
  lore: LoreRun,
  { found, read, place, listed: { key } }: LorebookCopy,
  members: Agreed[],
  leaving: LorebookRecord[] = [],
): Promise<void> {
  const { library } = lore.run;
  const { lorebooks } = library;
  const records = [...members.map(({ record }) => record), ...leaving];
  const ids = records.map(({ id }) => id);
  lore.forget(ids);
  await library.blobs.put(found.bytes, found.hash);
  const change = (present: LorebookRecord): LorebookRecord => {
    const previous = lore.linkAt(present, key);
    const others = (present.links ?? []).filter((link) => link !== previous);
    const member = members.find(({ record }) => record.id === present.id);
    if (!member) return { ...present, links: others };
    const { record, draft, synced, ...where } = member;
    if (draft && !isEqual(present, record))
      throw new StudioError(
        "changed",
        `The lorebook “${record.name}” was being edited here at the same moment.`,
      );
    const link = {
      ...arrivedLink(read, { ...where, place, key, identity: found.identity }, previous),
      synced,
    };
    return { ...(draft ? lorebooks.kind.withDraft(present, draft) : present), links: [...others, link] };
  };
  await lorebooks.update(ids, change, members.some(({ draft }) => draft) ? "sync" : undefined);
  const replaced = records.flatMap((record) => lore.linkAt(record, key)?.blob ?? []);
  if (replaced.some((hash) => hash !== found.hash)) await releaseBases(library, replaced);
}
