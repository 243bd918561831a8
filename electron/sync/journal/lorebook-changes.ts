/** A sync's change to a lorebook. Only the entries that changed are kept, as a lorebook may have thousands. */
import { isEqual } from "es-toolkit";
import { z } from "zod";
import { type LorebookDraft, lorebookDraft, lorebookDraftOf } from "../../../shared/lorebook/lorebook.ts";
import type { Choose } from "../../../shared/merge/conflict.ts";
import { type MergedLorebook, mergeLorebook } from "../../../shared/merge/merge-lorebook.ts";

/** What was there before the change, and what it became. */
export const lorebookVersion = z.object({ draft: lorebookDraft, became: lorebookDraft });
export type LorebookVersion = z.infer<typeof lorebookVersion>;

export function changedPart({ draft, became }: LorebookVersion): LorebookVersion {
  const untouched = new Map(became.entries.map((entry) => [entry.id, entry]));
  for (const [index, entry] of draft.entries.entries()) {
    // A removed entry finds its place again by the one before it.
    const next = draft.entries[index + 1];
    if (!isEqual(entry, untouched.get(entry.id)) || (next && !untouched.has(next.id)))
      untouched.delete(entry.id);
  }
  const known = new Set(draft.entries.map(({ id }) => id));
  const part = (whole: LorebookDraft): LorebookDraft => ({
    ...lorebookDraftOf(whole),
    entries: whole.entries.filter(({ id }) => !known.has(id) || !untouched.has(id)),
  });
  return { draft: part(draft), became: part(became) };
}

/** A merge with a side that went from after the change to before it, so what was edited since stays. */
export function lorebookWithout(
  lorebook: LorebookDraft,
  { draft, became }: LorebookVersion,
  choose: Choose,
): MergedLorebook {
  return mergeLorebook(
    lorebookDraftOf(lorebook),
    { base: became, theirs: draft, ignoresOrder: true },
    choose,
  );
}
