/** Settles which lorebooks a persona and its copy have, three-way, and brings each in step. */

import { isEqual, uniq, xor } from "es-toolkit";
import { linkedBooks, withBook, withoutBook } from "../../../../shared/lorebook/lorebook-refs.ts";
import { type Link, liveLinks } from "../../../../shared/persona/link.ts";
import { draftOf, type PersonaDraft } from "../../../../shared/persona/persona.ts";
import { editThrough, resolve } from "../../../../shared/persona/variants.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { withDraft } from "../../../library/library.ts";
import { revisionOf } from "../../../library/records.ts";
import { syncPrint } from "../../../library/sync-print.ts";
import type { Listed } from "../../adapter.ts";
import { withLink } from "../../links.ts";
import type { Pair } from "../run.ts";
import { unchangedCopy } from "../send.ts";
import { exchangeLorebook, type Tie } from "./exchange-lorebook.ts";
import { nameFor, tieOfOurs, tieOfTheirs } from "./find-copy.ts";
import type { Exchanged, LoreRun } from "./lore-run.ts";

interface LoreOptions {
  /** The user has asked for this link again, so a lorebook that is gone is made anew. */
  mayRemake?: boolean;
  /** The copy has a change yet to take, and gets no second on top. */
  isWaiting?: boolean;
}

type Attachment = NonNullable<Link["lorebooks"]>[number];

/** Changes the stored persona's lorebooks and its link, whatever else has been edited meanwhile. */
async function store(
  lore: LoreRun,
  pair: Pair,
  lorebooks: Attachment[],
  edit?: (draft: PersonaDraft) => PersonaDraft,
): Promise<Pair> {
  const { library, isDryRun, recorder } = lore.run;
  const changed = (record: Pair["record"]): Pair => {
    const link = liveLinks(record).find(({ id }) => id === pair.link.id);
    if (!link) return { record, link: pair.link };
    const draft = edit ? editThrough(draftOf(record), link.variant, edit) : record;
    const edited = revisionOf(draft) === revisionOf(record) ? record : withDraft(record, draft);
    const synced =
      link.synced === syncPrint(record, link.variant) ? syncPrint(edited, link.variant) : link.synced;
    const next = { ...link, synced, lorebooks: lorebooks.length ? lorebooks : undefined };
    return { record: { ...edited, links: withLink(record.links, next) }, link: next };
  };
  let stored = changed(pair.record);
  const isEdit = revisionOf(stored.record) !== revisionOf(pair.record);
  if (isDryRun || (!isEdit && isEqual(lorebooks, pair.link.lorebooks ?? []))) return stored;
  await library.update(
    [pair.record.id],
    (present) => {
      stored = changed(present);
      if (isEdit) recorder?.received({ ...pair, record: present }, stored.record);
      return stored.record;
    },
    isEdit ? "import" : undefined,
  );
  return stored;
}

const oursIn = ({ record, link }: Pair): string[] => linkedBooks(resolve(record, link.variant));

/** Takes what was attached and detached in the app. A lorebook that was deleted there is not detached: it is missing. */
async function receiveAttachments(
  lore: LoreRun,
  pair: Pair,
  present: string[],
): Promise<{ pair: Pair; ties: Tie[]; results: Exchanged[] }> {
  const agreed = pair.link.lorebooks ?? [];
  const [ties, attachments, results]: [Tie[], Attachment[], Exchanged[]] = [[], [], []];
  const [gained, lost]: [string[], string[]] = [[], []];
  for (const key of uniq([...agreed.map((each) => each.key), ...present])) {
    const [was, listed] = [agreed.find((each) => each.key === key), await lore.listed(key)];
    const [wasAttached, isAttached] = [was !== undefined && !was.isDetached, present.includes(key)];
    if (!listed) {
      if (was && wasAttached) attachments.push(was);
      continue;
    }
    const tie = was ? { listed, members: was.members } : await tieOfTheirs(lore, listed, oursIn(pair));
    if (isAttached !== wasAttached) (isAttached ? gained : lost).push(...tie.members);
    if (!was && !tie.members.length) results.push({ hasReceived: true });
    // A joined lorebook is remembered, so that there is never a second.
    if (!isAttached && tie.members.length < 2) continue;
    attachments.push({ key, members: tie.members, ...(!isAttached && { isDetached: true }) });
    ties.push(tie);
  }
  const books = await lore.records(gained);
  const edit = (draft: PersonaDraft): PersonaDraft =>
    books.reduce(withBook, lost.filter((id) => !gained.includes(id)).reduce(withoutBook, draft));
  const next = await store(lore, pair, attachments, gained.length + lost.length ? edit : undefined);
  return { pair: next, ties, results: [...results, { hasReceived: !isEqual(oursIn(pair), oursIn(next)) }] };
}

async function groupsOf(lore: LoreRun, pair: Pair): Promise<string[][]> {
  const linked = oursIn(pair);
  const shelved = linked.length ? await lore.shelved() : new Set();
  const ids = linked.filter((id) => shelved.has(id));
  return lore.shelf.takesOne && ids.length ? [ids] : ids.map((id) => [id]);
}

async function storedLink({ run }: LoreRun, { record, link }: Pair): Promise<Link> {
  return (await run.library.get(record.id)).links?.find(({ id }) => id === link.id) ?? link;
}

export async function syncLore(
  lore: LoreRun,
  given: Pair,
  copy: Listed,
  { mayRemake, isWaiting }: LoreOptions,
): Promise<Exchanged[]> {
  const { shelf, run } = lore;
  const attached = shelf.attachedTo(copy, await lore.list());
  if (!attached.length && !given.link.lorebooks && !given.record.lorebookRefs && !given.link.variant)
    return [];
  const { pair, ties, results } = await receiveAttachments(lore, given, attached);
  const present = ties.map(({ listed }) => listed.key).filter((key) => attached.includes(key));
  const agreed = pair.link.lorebooks ?? [];
  const next: Attachment[] = [];

  for (const group of await groupsOf(lore, pair)) {
    const fits = ({ members }: { members: string[] }): boolean =>
      group.length > 1 ? members.length > 1 : isEqual(members, group);
    const records = await lore.records(group);
    if (records.length < group.length)
      throw new StudioError("damaged", "One of its lorebooks cannot be read.");
    const name = nameFor(records, pair.record.body.name);
    let tie = ties.find(fits) ?? (await tieOfOurs(lore, copy, records, name));
    const gone = !tie && !mayRemake && agreed.find(fits);
    if (gone) {
      next.push(gone);
      results.push({
        isMissing: true,
        lorebooks: group,
        notes: [`The lorebook “${name}” is gone from ${run.adapter.label}.`],
      });
      continue;
    }
    if (!tie && (run.isDryRun || run.onlyReceives)) {
      results.push({ hasSent: !run.onlyReceives });
      continue;
    }
    if (!tie) {
      tie = { listed: await shelf.create(name), members: [] };
      (await lore.list()).push(tie.listed);
    }
    // Should this sync be cut off, a joined lorebook is found again only by the persona's link.
    if (group.length > 1 && !ties.includes(tie))
      await store(lore, pair, [...agreed, { key: tie.listed.key, members: group, isDetached: true }]);
    // What is about to be detached first gives up its changes, so that a joined lorebook has them.
    for (const other of shelf.takesOne
      ? ties.filter((each) => each !== tie && present.includes(each.listed.key))
      : [])
      results.push(await exchangeLorebook(lore, pair, other, []));
    results.push(await exchangeLorebook(lore, pair, tie, group));
    next.push({ key: tie.listed.key, members: group });
  }
  if (run.onlyReceives || results.some(({ isHeld }) => isHeld)) return results;

  const keys = (await Promise.all(next.map(({ key }) => lore.listed(key)))).flatMap(
    (listed) => listed?.key ?? [],
  );
  if (xor(keys, present).length) {
    if (isWaiting) return results;
    results.push({ hasSent: true });
    if (!run.isDryRun)
      await shelf.attach(await unchangedCopy(run, await storedLink(lore, pair)), keys, present);
    if (!shelf.takesOne)
      for (const listed of await lore.list()) if (keys.includes(listed.key)) listed.owner = copy.key;
  }
  const resting = ties.filter(({ listed, members }) => members.length > 1 && !keys.includes(listed.key));
  await store(lore, pair, [
    ...next,
    ...resting.map(({ listed, members }) => ({ key: listed.key, members, isDetached: true })),
  ]);
  return results;
}
