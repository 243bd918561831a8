/** A lorebook can hold thousands of entries, so an edit travels as its difference from the saved one. */
import type { LorebookDraft } from "./lorebook.ts";

/** A draft with only the entries that are new or changed. */
export interface LorebookPatch extends LorebookDraft {
  /** Every entry's id, when one was added, removed or moved. */
  ids?: string[];
}

/** Drafts are immutable, so an entry that is the same object has not changed. */
export function patchBetween(base: LorebookDraft, draft: LorebookDraft): LorebookPatch {
  const saved = new Set(base.entries);
  const ids = draft.entries.map(({ id }) => id);
  const isInStep = ids.length === base.entries.length && base.entries.every(({ id }, at) => id === ids[at]);
  return { ...draft, entries: draft.entries.filter((entry) => !saved.has(entry)), ...(!isInStep && { ids }) };
}

export function patched(base: LorebookDraft, { ids, ...draft }: LorebookPatch): LorebookDraft {
  const entries = new Map([...base.entries, ...draft.entries].map((entry) => [entry.id, entry]));
  return { ...draft, entries: ids ? ids.flatMap((id) => entries.get(id) ?? []) : [...entries.values()] };
}
