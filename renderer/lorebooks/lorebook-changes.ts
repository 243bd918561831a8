import { compact, isEqual, omitBy } from "es-toolkit";
import { ENTRY_FIELDS, ENTRY_LABELS, type LorebookEntry, titleOf } from "../../shared/lorebook/entry.ts";
import { type LorebookDraft, type LorebookSettings, SETTING_LABELS } from "../../shared/lorebook/lorebook.ts";
import type { Change } from "../history/change.ts";
import { itemChanges, type ListKind } from "../history/item-changes.ts";

function inWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

function settingLines<Key extends string>(
  values: Partial<Record<Key, unknown>>,
  keys: Key[],
  labels: Record<Key, string>,
): string {
  return compact(keys.map((key) => inWords(values[key]) && `${labels[key]}: ${inWords(values[key])}`)).join(
    " · ",
  );
}

const BESIDE_TEXT = ENTRY_FIELDS.filter((field) => field !== "content");

const ENTRIES: ListKind<LorebookDraft, LorebookEntry> = {
  noun: "entries",
  itemsOf: ({ entries }) => entries,
  withItems: (draft, entries) => ({ ...draft, entries }),
  nameOf: titleOf,
  headingOf: (entry) => ({ key: `entries.${entry.id}`, label: `Entry “${titleOf(entry)}”` }),
  describe: (entry) => `${settingLines(entry, BESIDE_TEXT, ENTRY_LABELS)}\n${entry.content}`,
};

const PARTS = [
  { key: "name", label: "Name", describe: ({ name }: LorebookDraft) => name },
  {
    key: "description",
    label: "Description",
    describe: ({ description = "" }: LorebookDraft) => description,
  },
  {
    key: "settings",
    label: "Settings",
    describe: ({ settings }: LorebookDraft) =>
      settingLines(settings, Object.keys(SETTING_LABELS) as (keyof LorebookSettings)[], SETTING_LABELS),
  },
] as const;

export function lorebookChanges(version: LorebookDraft, present: LorebookDraft): Change<LorebookDraft>[] {
  const parts = PARTS.filter(({ key }) => !isEqual(version[key], present[key])).map(
    ({ key, label, describe }) => ({
      key,
      label,
      before: describe(version),
      after: describe(present),
      restore: (draft: LorebookDraft) =>
        omitBy({ ...draft, [key]: version[key] }, (value) => value === undefined) as LorebookDraft,
    }),
  );
  return [...parts, ...itemChanges(ENTRIES, version, present)];
}
