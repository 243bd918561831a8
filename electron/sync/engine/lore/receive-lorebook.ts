/** Takes what changed in an app's lorebook into ours: into each of them, where several were joined in it. */
import { isEqual } from "es-toolkit";
import type { LorebookDraft } from "../../../../shared/lorebook/lorebook.ts";
import type { LorebookLink, LorebookRecord } from "../../../../shared/lorebook/record.ts";
import type { Conflict, Side } from "../../../../shared/merge/conflict.ts";
import { type LorebookBase, readBase } from "../../lorebook-links.ts";
import { mergeLorebookCopy } from "../../merge-lorebook-copy.ts";
import type { Pair } from "../run.ts";
import type { Exchanged, LorebookCopy, LoreRun } from "./lore-run.ts";
import { type Agreed, storeCopy } from "./store-copy.ts";

const textsOf = ({ entries }: LorebookDraft): string[] => entries.map(({ content }) => content).sort();

/** A copy whose texts have gone back to an earlier base may be a stale tab's doing, and so has none. */
async function baseFor(
  { run }: LoreRun,
  link: LorebookLink | undefined,
  copy: LorebookCopy,
): Promise<LorebookBase | undefined> {
  if (!link) return undefined;
  const base = await readBase(run.library, link);
  const hasGoneBack =
    base &&
    !link.joined &&
    link.earlier?.includes(copy.found.hash) &&
    !isEqual(textsOf(base.read.draft), textsOf(copy.read.draft));
  return hasGoneBack ? undefined : base;
}

/** `lent` has, by lorebook, an earlier link's base for a copy that has no link of its own yet. */
export async function receiveLorebook(
  lore: LoreRun,
  pair: Pair,
  copy: LorebookCopy,
  records: LorebookRecord[],
  lent?: Map<string, LorebookBase | undefined>,
): Promise<Exchanged & { members: Agreed[] }> {
  const { library, isDryRun, sideOf, recorder } = lore.run;
  const side = (conflict: Conflict): Side | undefined => sideOf?.(pair.link, conflict);
  const conflicts: Conflict[] = [];
  const members: Agreed[] = [];
  const disputed: string[] = [];
  const losing: LorebookRecord[] = [];
  let isNew = false;

  // The first takes the entries that no other owns, so it comes last.
  for (const record of records.toReversed()) {
    const isOthers = (index: number): boolean =>
      members.some(({ entryIds }) => typeof entryIds?.[index] === "string");
    const link = lore.linkAt(record, copy.listed.key);
    if (link?.blob === copy.found.hash) {
      const entryIds = link.entryIds ?? copy.read.draft.entries.map(({ id }) => id);
      members.push({ record, entryIds, joined: link.joined, synced: link.synced });
      continue;
    }
    isNew = true;
    const found = (await baseFor(lore, link, copy)) ?? lent?.get(record.id);
    // New entries belong to the first that is left, should the very first have been deleted for good.
    const joined: LorebookLink["joined"] = found?.link.joined && (record === records[0] ? "first" : "later");
    const base = found && { ...found, link: { ...found.link, joined } };
    const merged = mergeLorebookCopy(
      record,
      base,
      copy.read,
      (conflict) => side(conflict) ?? "ours",
      isOthers,
    );
    conflicts.push(...merged.conflicts);
    if (merged.conflicts.length) disputed.push(record.id);
    members.push({
      record,
      entryIds: merged.entryIds,
      joined,
      draft: merged.isChanged ? merged.draft : undefined,
    });
    if (merged.conflicts.some((conflict) => side(conflict) === "ours"))
      losing.push(
        library.lorebooks.kind.withDraft(
          record,
          mergeLorebookCopy(record, base, copy.read, () => "theirs", isOthers).draft,
        ),
      );
  }
  if (conflicts.some((conflict) => !side(conflict)))
    return { members, conflicts, isHeld: true, lorebooks: disputed };
  if (isNew && !isDryRun) {
    // Their side of a conflict that ours won is about to be written over.
    for (const record of losing)
      await library.gate.exclusively(() => library.lorebooks.history.keep(record, "send"));
    await storeCopy(lore, copy, members);
    for (const { record, draft } of members)
      if (draft) recorder?.lorebookChanged("received", pair, record.id, record, draft);
  }
  return { members, conflicts, hasReceived: members.some(({ draft }) => draft) };
}
