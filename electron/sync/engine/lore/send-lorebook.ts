/** Gives an app's lorebook what it lacks of ours, once ours have all of its changes. */

import { randomUUID } from "node:crypto";
import { difference, isEqual, uniq } from "es-toolkit";
import { joinedDraft, joinedId, unjoinedId } from "../../../../codecs/lorebook/export.ts";
import { lorebookRemarks } from "../../../../codecs/lorebook/losses.ts";
import type { ReadLorebook } from "../../../../codecs/lorebook/read.ts";
import { isEmpty, recordChanges } from "../../../../codecs/lorebook/record-changes.ts";
import { heldLorebook } from "../../../../codecs/lorebook/tables.ts";
import { splicedLorebook, withEntryIds } from "../../../../codecs/lorebook/write.ts";
import { sentenceOf } from "../../../../shared/lenses/losses.ts";
import { type LorebookDraft, lorebookDraftOf } from "../../../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../../../shared/lorebook/lorebook-name.ts";
import type { LorebookRecord } from "../../../../shared/lorebook/record.ts";
import { matchEntries } from "../../../../shared/merge/match-entries.ts";
import { mergeLorebook } from "../../../../shared/merge/merge-lorebook.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { LOREBOOKS } from "../../../library/lorebook-kind.ts";
import type { Pair } from "../run.ts";
import type { Exchanged, LorebookCopy, LoreRun } from "./lore-run.ts";
import { type Agreed, storeCopy } from "./store-copy.ts";

/** Ours as the one lorebook that the copy is to be. Every entry's id is a joined one, so one rule serves any number. */
function wantedDraft(wanted: LorebookRecord[], copy: LorebookCopy): LorebookDraft {
  const name = wanted.length > 1 ? copy.read.draft.name : lorebookName(wanted[0] as LorebookRecord);
  return joinedDraft(
    name,
    wanted.map((record) => ({ id: record.id, draft: lorebookDraftOf(record) })),
  );
}

function inOurIds({ read }: LorebookCopy, members: Agreed[]): ReadLorebook {
  const ids = read.draft.entries.map((_, index) => {
    const owner = members.find(({ entryIds }) => typeof entryIds?.[index] === "string");
    return owner && joinedId(owner.record.id, owner.entryIds?.[index] as string);
  });
  return withEntryIds(read, ids);
}

/** The app's answer with our ids, unless its texts are not those that were written: then someone was editing there. */
function asReadBack(written: ReadLorebook, back: ReadLorebook): ReadLorebook | undefined {
  const ours = matchEntries(written.draft.entries, back.draft.entries, true).map(
    (index) => written.draft.entries[index],
  );
  const isAsWritten =
    ours.length === written.draft.entries.length &&
    back.draft.entries.every(({ content }, index) => content === ours[index]?.content);
  return isAsWritten
    ? withEntryIds(
        back,
        ours.map((entry) => entry?.id),
      )
    : undefined;
}

/** `read` has the joined ids. */
function inCopy(wanted: LorebookRecord[], read: ReadLorebook, isWhole: boolean): Agreed[] {
  return wanted.map((record, index) => ({
    record,
    entryIds: read.draft.entries.map(({ id }) => unjoinedId(record.id, id)),
    joined: wanted.length > 1 ? (index ? "later" : "first") : undefined,
    synced: isWhole ? LOREBOOKS.revisionOf(record) : undefined,
  }));
}

/** Of the entries that were written just now. The others' losses were told when they were. */
function lossesOf(draft: LorebookDraft, before: ReadLorebook, back: ReadLorebook): string[] {
  const byId = (read: ReadLorebook): Map<string, unknown> =>
    new Map(read.draft.entries.map((entry) => [entry.id, entry]));
  const [was, now] = [byId(before), byId(back)];
  const entries = draft.entries.filter(({ id }) => !isEqual(was.get(id), now.get(id)));
  return uniq(lorebookRemarks({ ...draft, entries }, back.draft, back.dialect).map(sentenceOf));
}

/** The lorebook as it would be without what goes to the copy now. Both reads have the joined ids. */
function unsent(record: LorebookRecord, before: ReadLorebook, after: ReadLorebook): LorebookDraft {
  const own = ({ draft }: ReadLorebook): LorebookDraft => ({
    ...draft,
    entries: draft.entries.flatMap((entry) => {
      const id = unjoinedId(record.id, entry.id);
      return id === null ? [] : { ...entry, id };
    }),
  });
  const held = (draft: LorebookDraft): LorebookDraft => heldLorebook(before.dialect, draft);
  const sides = { base: own(after), theirs: own(before), held, ignoresOrder: true };
  return mergeLorebook(lorebookDraftOf(record), sides, () => "theirs").draft;
}

/** `members` are in the copy now, and `wanted` are to be. */
export async function sendLorebook(
  lore: LoreRun,
  pair: Pair,
  copy: LorebookCopy,
  members: Agreed[],
  wanted: LorebookRecord[],
): Promise<Exchanged> {
  const { isDryRun, adapter, recorder } = lore.run;
  const draft = wantedDraft(wanted, copy);
  const before = inOurIds(copy, members);
  const after = splicedLorebook(before, draft, { now: new Date(), newId: randomUUID });
  const hasSent = !isEmpty(recordChanges(before, after));
  if (isDryRun) return { hasSent };

  let [agreed, inTerms, isWhole] = [copy, before, true];
  if (hasSent) {
    // No app has a conditional write, so the copy is read once more, as late as can be.
    if ((await lore.read(copy.listed)).hash !== copy.found.hash)
      throw new StudioError(
        "changed",
        `The lorebook “${draft.name}” was being edited in ${adapter.label} at the same moment.`,
      );
    // With no base, a write that was cut off could not be told from an edit.
    const newcomers = wanted.filter((record) => !members.some((member) => member.record.id === record.id));
    if (newcomers.length)
      await storeCopy(
        lore,
        copy,
        inCopy(wanted, before, false).filter(({ record }) => newcomers.includes(record)),
      );
    await lore.shelf.write(copy.listed, before, after);
    for (const record of difference(wanted, newcomers))
      recorder?.lorebookChanged("sent", pair, record.id, unsent(record, before, after), record);
    const back = await lore.fetch(copy.listed);
    const matched = asReadBack(after, back.read);
    isWhole = matched !== undefined;
    // Otherwise what we wrote is the base, and the next sync takes the difference as their edit.
    [agreed, inTerms] = matched ? [back, matched] : [lore.copyOf(copy.listed, after.file.bytes), after];
  }
  const leaving = members
    .map(({ record }) => record)
    .filter(({ id }) => !wanted.some((each) => each.id === id));
  await storeCopy(lore, agreed, inCopy(wanted, inTerms, isWhole), leaving);
  const notes = hasSent ? lossesOf(draft, before, inTerms) : [];
  return { hasSent, notes };
}
