/** Merges one entry of a lorebook, field by field. */
import { isEqual, pick, union } from "es-toolkit";
import {
  ENTRY_FIELDS,
  ENTRY_LABELS,
  type EntryField,
  type KeptForApps,
  type LorebookEntry,
  titleOf,
  withDefaults,
  withoutDefaults,
} from "../lorebook/entry.ts";
import { valueInWords } from "../lorebook/setting-words.ts";
import type { Ask } from "./conflict.ts";
import { mergeText } from "./merge-text.ts";
import { mergedList } from "./sides.ts";

/** `held` is ours as the copy's format would hold it. */
export interface Versions<Value> {
  ours: Value;
  held: Value;
  base: Value | undefined;
  theirs: Value;
}

interface Subject {
  field: string;
  label: string;
  hasBase: boolean;
  ask: Ask;
}

/** An app may spell these another way, told by the first. A change to one then makes sense only with the others. */
const SPELT_TOGETHER: [EntryField, ...EntryField[]][] = [
  ["useRegex", "keys", "secondaryKeys", "caseSensitive"],
  ["useProbability", "probability"],
];

export const entryField = ({ id }: LorebookEntry): string => `entries.${id}`;

export function mergeValue<Value>(
  { ours, held, base, theirs }: Versions<Value>,
  { field, label, hasBase, ask }: Subject,
  setting?: EntryField,
): Value {
  const isOurs = (value: unknown): boolean => isEqual(value, ours) || isEqual(value, held);
  if (isOurs(theirs) || (hasBase ? isEqual(base, theirs) : theirs === undefined)) return ours;
  if (hasBase ? isOurs(base) : ours === undefined) return theirs;
  const shown = (value: unknown): string => valueInWords(value, setting);
  const side = ask({ kind: "value", fields: [field], label, ours: shown(ours), theirs: shown(theirs) });
  return side === "theirs" ? theirs : ours;
}

export function mergeWords(
  { ours, base, theirs }: Versions<string>,
  { field, label, ask }: Omit<Subject, "hasBase">,
): string {
  if (ours === theirs || base === theirs) return ours;
  if (base === ours) return theirs;
  return mergeText({ parts: [{ field, title: label, text: ours }], base, theirs, ask })[0]?.text ?? ours;
}

/** Only the app can change what is kept for it, so its change is never a conflict. */
export function mergeKept(
  ours: KeptForApps = {},
  base: KeptForApps = {},
  theirs: KeptForApps = {},
): KeptForApps | undefined {
  const platforms = Object.keys({ ...ours, ...theirs }).flatMap((platform) => {
    const [mine = {}, was = {}, now = {}] = [ours[platform], base[platform], theirs[platform]];
    const values = union(Object.keys(mine), Object.keys(now))
      .map((key) => [key, isEqual(was[key], now[key]) ? mine[key] : now[key]])
      .filter(([, value]) => value !== undefined);
    return values.length ? [[platform, Object.fromEntries(values)]] : [];
  });
  return platforms.length ? Object.fromEntries(platforms) : undefined;
}

export function isSameEntry(one: LorebookEntry, other: LorebookEntry): boolean {
  const [first, second] = [withDefaults(one), withDefaults(other)];
  return ENTRY_FIELDS.every((field) => isEqual(first[field], second[field]));
}

/** Gives ours itself when they bring nothing. */
export function mergeEntry(given: Versions<LorebookEntry>, ask: Ask): LorebookEntry {
  const [ours, held, theirs] = [
    withDefaults(given.ours),
    withDefaults(given.held),
    withDefaults(given.theirs),
  ];
  const base = given.base && withDefaults(given.base);
  const isNews = (field: EntryField): boolean =>
    ![base ?? held, held, ours].some((known) => isEqual(known[field], theirs[field]));
  for (const fields of SPELT_TOGETHER)
    if (held[fields[0]] !== ours[fields[0]] && fields.some(isNews)) Object.assign(ours, pick(held, fields));

  const merged = { ...ours, kept: mergeKept(ours.kept, base?.kept, theirs.kept) };
  for (const name of ENTRY_FIELDS.filter(isNews)) {
    const label = `${ENTRY_LABELS[name]} of “${titleOf(ours)}”`;
    const subject = { field: entryField(ours), label, hasBase: base !== undefined, ask };
    const versions = <Field extends EntryField>(field: Field): Versions<(typeof ours)[Field]> => ({
      ours: ours[field],
      held: held[field],
      base: base?.[field],
      theirs: theirs[field],
    });
    if (name === "content") merged.content = mergeWords(versions(name), subject);
    else if (name === "keys" || name === "secondaryKeys")
      merged[name] = isEqual(ours[name], base?.[name])
        ? theirs[name]
        : mergedList(base?.[name] ?? [], ours[name], theirs[name]);
    else Object.assign(merged, { [name]: mergeValue(versions(name), subject, name) });
  }
  const entry = withoutDefaults(merged);
  return isEqual(entry, withoutDefaults(given.ours)) ? given.ours : entry;
}
