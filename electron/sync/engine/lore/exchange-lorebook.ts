/** Brings one lorebook of an app in step with those of ours that are in it. */
import { isEqual, uniq } from "es-toolkit";
import { hasCode } from "../../../../shared/studio-error.ts";
import type { ListedLorebook } from "../../adapter.ts";
import type { LorebookBase } from "../../lorebook-links.ts";
import { type Pair, TRIES } from "../run.ts";
import type { Exchanged, LoreRun } from "./lore-run.ts";
import { receiveLorebook } from "./receive-lorebook.ts";
import { sendLorebook } from "./send-lorebook.ts";

export interface Tie {
  listed: ListedLorebook;
  /** The ids of ours that are in it. */
  members: string[];
  lent?: Map<string, LorebookBase | undefined>;
}

async function exchangeOnce(
  lore: LoreRun,
  pair: Pair,
  { listed, members: ids, lent }: Tie,
  wanted: string[],
): Promise<Exchanged> {
  const { library, onlyReceives, isDryRun } = lore.run;
  // The lorebooks' own links are stored first, so after a kill they know best who is in the copy.
  const linked = (await lore.records(uniq([...ids, ...wanted]))).filter((each) =>
    lore.linkAt(each, listed.key),
  );
  const records = linked.length ? linked : await lore.records(ids.length > 1 && !lent ? [] : ids);
  const isAsAgreed = (hash: string | undefined): boolean =>
    hash !== undefined &&
    isEqual(
      records.map(({ id }) => id),
      wanted,
    ) &&
    records.every((record) => {
      const link = lore.linkAt(record, listed.key);
      return link && link.blob === hash && link.synced === library.lorebooks.kind.revisionOf(record);
    });
  if (isAsAgreed(await lore.recentHash(listed))) return {};
  const { bytes, hash } = await lore.read(listed);
  if (isAsAgreed(hash)) return {};

  const copy = lore.copyOf(listed, bytes);
  const { members, ...received } = await receiveLorebook(lore, pair, copy, records, lent);
  if (received.isHeld || onlyReceives || !wanted.length) return received;
  const stored = await lore.records(wanted);
  const asMerged = stored.map((record) => ({
    ...record,
    ...(isDryRun && members.find((member) => member.record.id === record.id)?.draft),
  }));
  return { ...received, ...(await sendLorebook(lore, pair, copy, members, asMerged)) };
}

/** With none `wanted`, it only receives. */
export async function exchangeLorebook(
  lore: LoreRun,
  pair: Pair,
  tie: Tie,
  wanted: string[],
): Promise<Exchanged> {
  const known = lore.done.get(tie.listed.key);
  if (known) return known;
  for (let tries = 1; ; tries++) {
    try {
      const exchanged = await exchangeOnce(lore, pair, tie, wanted);
      // The sides of a conflict may have been given for another persona that has this lorebook.
      if (wanted.length && !exchanged.isHeld) lore.done.set(tie.listed.key, { ...exchanged, notes: [] });
      return exchanged;
    } catch (error) {
      if (!hasCode(error, "changed") || tries === TRIES) throw error;
      lore.forget([...tie.members, ...wanted]);
    }
  }
}
