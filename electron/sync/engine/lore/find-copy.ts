/** Ties lorebooks to their copies in an app, and makes those that one side lacks. */
import { randomUUID } from "node:crypto";
import { bareName } from "../../../../codecs/common/file-names.ts";
import { lorebookName } from "../../../../shared/lorebook/lorebook-name.ts";
import type { LorebookRecord } from "../../../../shared/lorebook/record.ts";
import type { Listed, ListedLorebook } from "../../adapter.ts";
import { arrivedLink } from "../../merge-lorebook-copy.ts";
import type { Tie } from "./exchange-lorebook.ts";
import type { LorebookCopy, LoreRun } from "./lore-run.ts";

/** A mere likeness lends no base, so that every difference is a question. */
async function recognised(lore: LoreRun, copy: LorebookCopy): Promise<Tie | undefined> {
  const match = await (await lore.recogniser()).match(copy);
  if (!match) return undefined;
  const { members, isLikeness } = match;
  const lent = new Map(
    members.map(({ record, base }) => [record.id, isLikeness && !base?.link.joined ? undefined : base]),
  );
  return { listed: copy.listed, members: [...lent.keys()], lent };
}

/** For a lorebook that was attached in the app. One that the library lacks is added, but for a dry run. */
export async function tieOfTheirs(lore: LoreRun, listed: ListedLorebook, ours: string[]): Promise<Tie> {
  const { library, isDryRun } = lore.run;
  const isLinked = (record: LorebookRecord): boolean => lore.linkAt(record, listed.key) !== undefined;
  const linked = (await lore.records(ours)).filter(isLinked);
  if (linked.length) return { listed, members: linked.map(({ id }) => id) };
  const copy = await lore.fetch(listed);
  const known = await recognised(lore, copy);
  if (known || isDryRun) return known ?? { listed, members: [] };
  const { found, read, place } = copy;
  await library.blobs.put(found.bytes, found.hash);
  const link = arrivedLink(read, { place, key: listed.key, identity: found.identity });
  const id = await library.lorebooks.add(read.draft, { id: randomUUID(), links: [link] });
  (await lore.shelved()).add(id);
  for (const record of await lore.records([id])) (await lore.recogniser()).learn(record);
  return { listed, members: [id] };
}

/** The copy of these lorebooks that the app has already, and that this persona may have. */
export async function tieOfOurs(
  lore: LoreRun,
  persona: Listed,
  group: LorebookRecord[],
  name: string,
): Promise<Tie | undefined> {
  const ids = group.map(({ id }) => id);
  const free = (await lore.list()).filter(({ owner }) => !owner || owner === persona.key);
  const [only] = group.length === 1 ? group : [];
  const linked =
    only && free.find(({ key }) => lore.linksHere(only).some((link) => link.key === key && !link.joined));
  if (linked) return { listed: linked, members: ids };

  for (const listed of free.filter((each) => bareName(each.name) === bareName(name))) {
    const copy = await lore.fetch(listed).catch(() => undefined);
    if (!copy) continue;
    const tie = await recognised(lore, copy);
    if (tie?.members.join() === ids.join()) return tie;
    // This is what a sync leaves that was cut off just after making it.
    if (!tie && !copy.read.draft.entries.length) return { listed, members: [] };
  }
  return undefined;
}

export function nameFor(group: LorebookRecord[], persona: string): string {
  return group.length > 1 ? `${persona.trim()} lore` : lorebookName(group[0] as LorebookRecord);
}
