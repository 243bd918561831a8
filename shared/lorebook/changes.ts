import { isEqual } from "es-toolkit";
import { listed } from "../lenses/fates.ts";
import { ENTRY_FIELDS, ENTRY_LABELS, type LorebookEntry, titleOf, withDefaults } from "./entry.ts";
import type { LorebookDraft } from "./lorebook.ts";

function entryChange(before: LorebookEntry | undefined, after: LorebookEntry): string[] {
  if (!before) return [`“${titleOf(after)}” is added.`];
  if (isEqual(before, after)) return [];
  const [was, now] = [withDefaults(before), withDefaults(after)];
  const names = ENTRY_FIELDS.filter((field) => !isEqual(was[field], now[field])).map((field) =>
    ENTRY_LABELS[field].toLowerCase(),
  );
  return [`“${titleOf(before)}” changes: ${listed(names) || "what only its app uses"}.`];
}

/** What tells one state of a lorebook from the next, a sentence each. */
export function describeChanges(before: LorebookDraft, after: LorebookDraft): string[] {
  const was = new Map(before.entries.map((entry) => [entry.id, entry]));
  const now = new Set(after.entries.map(({ id }) => id));
  const rest = ({ description = "", settings, kept = {} }: LorebookDraft): unknown => [
    description,
    settings,
    kept,
  ];
  const isInOrder = isEqual(
    [...was.keys()].filter((id) => now.has(id)),
    [...now].filter((id) => was.has(id)),
  );
  return [
    ...(before.name === after.name ? [] : [`The lorebook is renamed “${after.name}”.`]),
    ...(isEqual(rest(before), rest(after)) ? [] : ["Its description or settings change."]),
    ...before.entries.flatMap((entry) => (now.has(entry.id) ? [] : `“${titleOf(entry)}” is removed.`)),
    ...after.entries.flatMap((entry) => entryChange(was.get(entry.id), entry)),
    ...(isInOrder ? [] : ["The entries are put in another order."]),
  ];
}
