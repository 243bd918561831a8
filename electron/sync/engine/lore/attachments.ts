/** Settles which lorebooks a persona and its copy have, three-way. */
import { difference, isEqual, uniq } from "es-toolkit";
import { linkedLorebooks, withLorebook, withoutLorebook } from "../../../../shared/lorebook/lorebook-refs.ts";
import { draftOf } from "../../../../shared/persona/draft-of.ts";
import { type Link, liveLinks } from "../../../../shared/persona/link.ts";
import type { PersonaDraft } from "../../../../shared/persona/persona.ts";
import { editThrough, resolve } from "../../../../shared/persona/variants.ts";
import { withDraft } from "../../../library/library.ts";
import { revisionOf } from "../../../library/records.ts";
import { syncPrint } from "../../../library/sync-print.ts";
import { withLink } from "../../links.ts";
import type { Pair } from "../run.ts";
import { unchangedCopy } from "../send.ts";
import type { Tie } from "./exchange-lorebook.ts";
import { tieOfTheirs } from "./find-copy.ts";
import type { Exchanged, LoreRun } from "./lore-run.ts";

export type Attachment = NonNullable<Link["lorebooks"]>[number];

/** Changes the stored persona's lorebooks and its link, whatever else has been edited meanwhile. */
export async function storeAttachments(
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
    // Gaining a lorebook replaces nothing, and a persona that was just brought in never lacked its own.
    difference(oursIn(pair), oursIn(stored)).length ? "sync" : undefined,
  );
  return stored;
}

export const oursIn = ({ record, link }: Pair): string[] => linkedLorebooks(resolve(record, link.variant));

/** Takes what was attached and detached in the app. A lorebook that was deleted there is not detached: it is missing. */
export async function receiveAttachments(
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
    books.reduce(withLorebook, lost.filter((id) => !gained.includes(id)).reduce(withoutLorebook, draft));
  const next = await storeAttachments(
    lore,
    pair,
    attachments,
    gained.length + lost.length ? edit : undefined,
  );
  return { pair: next, ties, results: [...results, { hasReceived: !isEqual(oursIn(pair), oursIn(next)) }] };
}

async function storedLink({ run }: LoreRun, { record, link }: Pair): Promise<Link> {
  return (await run.library.get(record.id)).links?.find(({ id }) => id === link.id) ?? link;
}

/** Leaves the copy with just the lorebooks of these keys. */
export async function attach(lore: LoreRun, pair: Pair, keys: string[], present: string[]): Promise<void> {
  const { shelf, run } = lore;
  if (!run.isDryRun)
    await shelf.attach(await unchangedCopy(run, await storedLink(lore, pair)), keys, present);
  if (!shelf.takesOne)
    for (const listed of await lore.list()) if (keys.includes(listed.key)) listed.owner = pair.link.key;
}
