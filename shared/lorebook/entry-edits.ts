/** What the editor does to a list of entries. An entry that is left alone stays the same object. */
import { omitBy, partition, uniq } from "es-toolkit";
import { foldText } from "../library/search-text.ts";
import { type LorebookEntry, newEntry, titleOf } from "./entry.ts";

type Entries = LorebookEntry[];
type Ids = ReadonlySet<string>;

/** A value of `undefined` takes the setting off, so that its default holds. */
export function withChange(entry: LorebookEntry, change: Partial<LorebookEntry>): LorebookEntry {
  return omitBy({ ...entry, ...change }, (value) => value === undefined) as LorebookEntry;
}

export function withCopies(entries: Entries, ids: Ids): Entries {
  const copyOf = ({ id: _id, ...entry }: LorebookEntry): LorebookEntry =>
    newEntry({ ...entry, title: `${titleOf(entry)} (copy)` });
  return entries.flatMap((entry) => (ids.has(entry.id) ? [entry, copyOf(entry)] : entry));
}

export function movedToEnd(entries: Entries, ids: Ids, end: "top" | "bottom"): Entries {
  const [moved, others] = partition(entries, ({ id }) => ids.has(id));
  return end === "top" ? [...moved, ...others] : [...others, ...moved];
}

/** A `/pattern/`, even one that is still being typed, keeps its commas. */
const KEY = /\s*\/(?:\\.|[^/\\\n])*(?:\/[a-z]*(?=\s*(?:[,，、،\n]|$))|$)|[^,，、،\n]+/g;

export function splitKeys(text: string): string[] {
  return text.match(KEY) ?? [];
}

const MOST_SUGGESTED = 4;
/** Capitalised words within a sentence. */
const NAME = /(?<=[\p{Ll},;}] )\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)*/gu;

/** The names in a passage, as a first guess at its keys. */
export function suggestKeys(text: string): string[] {
  return uniq(text.match(NAME) ?? []).slice(0, MOST_SUGGESTED);
}

const searchTexts = new WeakMap<LorebookEntry, string>();

/** An entry as search compares it. */
export function searchTextOf(entry: LorebookEntry): string {
  const { title, keys, secondaryKeys = [], content } = entry;
  const text = searchTexts.get(entry) ?? foldText([title, ...keys, ...secondaryKeys, content].join("\n"));
  searchTexts.set(entry, text);
  return text;
}
