/** Brings each lorebook of a persona in step with its copy's. */
import { isEqual, xor } from "es-toolkit";
import { StudioError } from "../../../../shared/studio-error.ts";
import type { Listed } from "../../adapter.ts";
import type { Pair } from "../run.ts";
import { type Attachment, attach, oursIn, receiveAttachments, storeAttachments } from "./attachments.ts";
import { exchangeLorebook, type Tie } from "./exchange-lorebook.ts";
import { nameFor, tieOfOurs } from "./find-copy.ts";
import type { Exchanged, LoreRun } from "./lore-run.ts";

interface LoreOptions {
  /** The user has asked for this link again, so a lorebook that is gone is made anew. */
  mayRemake?: boolean;
  /** The copy has a change yet to take, and gets no second on top. */
  isWaiting?: boolean;
}

/** A persona and its copy, once what was attached and detached in the app has been taken in. */
interface Standing extends LoreOptions {
  pair: Pair;
  copy: Listed;
  ties: Tie[];
  /** The keys of the lorebooks that the copy has. */
  present: string[];
}

/** Ours, as they go together into one of the app's. */
async function groupsOf(lore: LoreRun, pair: Pair): Promise<string[][]> {
  const linked = oursIn(pair);
  const shelved = linked.length ? await lore.shelved() : new Set();
  const ids = linked.filter((id) => shelved.has(id));
  return lore.shelf.takesOne && ids.length ? [ids] : ids.map((id) => [id]);
}

async function madeThere(lore: LoreRun, name: string): Promise<Tie> {
  const listed = await lore.shelf.create(name);
  (await lore.list()).push(listed);
  return { listed, members: [] };
}

async function syncGroup(
  lore: LoreRun,
  { pair, copy, ties, present, mayRemake }: Standing,
  group: string[],
): Promise<{ results: Exchanged[]; attachment?: Attachment }> {
  const { shelf, run } = lore;
  const [agreed, isJoined] = [pair.link.lorebooks ?? [], group.length > 1];
  const fits = ({ members }: { members: string[] }): boolean =>
    isJoined ? members.length > 1 : isEqual(members, group);
  const records = await lore.records(group);
  if (records.length < group.length) throw new StudioError("damaged", "One of its lorebooks cannot be read.");
  const name = nameFor(records, pair.record.body.name);
  const known = ties.find(fits) ?? (await tieOfOurs(lore, copy, records, name));
  const gone = !known && !mayRemake && agreed.find(fits);
  if (gone) {
    const notes = [`The lorebook “${name}” is gone from ${run.adapter.label}.`];
    return { results: [{ isMissing: true, lorebooks: group, notes }], attachment: gone };
  }
  if (!known && run.onlyReceives) return { results: [] };
  if (!known && run.isDryRun) {
    const joining = `${run.adapter.label} takes one lorebook for a persona, so ${group.length} will be joined into a new one there, “${name}”.`;
    return { results: [{ hasSent: true, notes: isJoined ? [joining] : [] }] };
  }

  const tie = known ?? (await madeThere(lore, name));
  const attachment = { key: tie.listed.key, members: group };
  // Should this sync be cut off, a joined lorebook is found again only by the persona's link.
  if (isJoined && !ties.includes(tie))
    await storeAttachments(lore, pair, [...agreed, { ...attachment, isDetached: true }]);
  // What is about to be detached first gives up its changes, so that a joined lorebook has them.
  const leaving = ties.filter((each) => shelf.takesOne && each !== tie && present.includes(each.listed.key));
  const results: Exchanged[] = [];
  for (const other of leaving) results.push(await exchangeLorebook(lore, pair, other, []));
  return { results: [...results, await exchangeLorebook(lore, pair, tie, group)], attachment };
}

export async function syncLore(
  lore: LoreRun,
  given: Pair,
  copy: Listed,
  options: LoreOptions,
): Promise<Exchanged[]> {
  const attached = lore.shelf.attachedTo(copy, await lore.list());
  if (!attached.length && !given.link.lorebooks && !given.record.lorebookRefs && !given.link.variant)
    return [];
  const { pair, ties, results } = await receiveAttachments(lore, given, attached);
  const present = ties.map(({ listed }) => listed.key).filter((key) => attached.includes(key));
  const next: Attachment[] = [];
  for (const group of await groupsOf(lore, pair)) {
    const synced = await syncGroup(lore, { ...options, pair, copy, ties, present }, group);
    results.push(...synced.results);
    if (synced.attachment) next.push(synced.attachment);
  }
  if (lore.run.onlyReceives || results.some(({ isHeld }) => isHeld)) return results;

  const there = await lore.list();
  const keys = next.map(({ key }) => key).filter((key) => there.some((listed) => listed.key === key));
  if (xor(keys, present).length) {
    if (options.isWaiting) return results;
    results.push({ hasSent: true });
    await attach(lore, pair, keys, present);
  }
  const resting = ties
    .filter(({ listed, members }) => members.length > 1 && !keys.includes(listed.key))
    .map(({ listed, members }) => ({ key: listed.key, members, isDetached: true }));
  await storeAttachments(lore, pair, [...next, ...resting]);
  return results;
}
