/** Tells which entry of a copy is which. Apps renumber entries on import and reuse freed numbers, so ids alone would not do. */
import type { LorebookEntry } from "../lorebook/entry.ts";
import { ALIKE, likeness } from "./likeness.ts";

type Mark = (entry: LorebookEntry) => string;

/** An id this long was drawn at random, and is never given again. */
const UNIQUE_ID_LENGTH = 16;
/** Keeps two large, unrelated lorebooks from being compared entry with entry. */
const MOST_PAIRS = 250_000;

const id: Mark = (entry) => entry.id;
const uniqueId: Mark = (entry) => (entry.id.length >= UNIQUE_ID_LENGTH ? entry.id : "");
const text: Mark = ({ content }) => content.replace(/\s+/g, " ").trim();
const title: Mark = (entry) => entry.title.trim();
const keys: Mark = (entry) => entry.keys.join("\n");
const whole: Mark = (entry) => JSON.stringify([title(entry), keys(entry), text(entry)]);

/** Each row pairs the entries that have all of its marks, and have them alike. The surest come first. */
const SURE: Mark[][] = [[uniqueId], [id, whole], [whole], [id, text], [text], [title, keys]];
/** Enough in a copy that is known to have held the entry. */
const LIKELY: Mark[][] = [[id, title], [id, keys], [title], [keys]];

function isEditOf(known: LorebookEntry, their: LorebookEntry): boolean {
  const isRelated =
    (title(known) !== "" && title(known) === title(their)) ||
    known.keys.some((key) => their.keys.includes(key));
  return isRelated && likeness(known.content, their.content) >= ALIKE;
}

/** For each of theirs, its index among `known`, or -1. With `isCopy`, theirs are known to have been made from those. */
export function matchEntries(known: LorebookEntry[], theirs: LorebookEntry[], isCopy = false): number[] {
  const matches = theirs.map(() => -1);
  const free = new Map(known.entries());
  const open = new Map(theirs.entries());
  const pair = (their: number, own: number | undefined): void => {
    if (own === undefined) return;
    matches[their] = own;
    free.delete(own);
    open.delete(their);
  };

  for (const marks of isCopy ? [...SURE, ...LIKELY] : SURE) {
    const markOf = (entry: LorebookEntry): string => {
      const parts = marks.map((mark) => mark(entry));
      return parts.includes("") ? "" : parts.join("\0");
    };
    const waiting = new Map<string, number[]>();
    for (const [index, entry] of [...free].reverse()) {
      const mark = markOf(entry);
      if (mark && !waiting.get(mark)?.push(index)) waiting.set(mark, [index]);
    }
    for (const [index, entry] of open) pair(index, waiting.get(markOf(entry))?.pop());
  }
  if (free.size * open.size <= MOST_PAIRS)
    for (const [index, their] of open) pair(index, [...free].find(([, own]) => isEditOf(own, their))?.[0]);
  return matches;
}

export interface KnownCopy {
  /** The entries that the copy held when the two last agreed, with the app's ids. */
  entries: LorebookEntry[];
  /** Our id for each. Null is the entry of another lorebook that was joined with ours. */
  ids: (string | null)[];
}

/** Our id for each of their entries; undefined for one that is new. What both sides have added is one entry. */
export function ourEntryIds(
  ours: LorebookEntry[],
  theirs: LorebookEntry[],
  base: KnownCopy = { entries: [], ids: [] },
): (string | null | undefined)[] {
  const ids = matchEntries(base.entries, theirs, true).map((index) => base.ids[index]);
  const inBase = new Set(base.ids);
  const added = ours.filter((entry) => !inBase.has(entry.id));
  const open = [...theirs.entries()].filter(([index]) => ids[index] === undefined);
  const twins = matchEntries(
    added,
    open.map(([, entry]) => entry),
  );
  for (const [place, [index]] of open.entries()) ids[index] = added[twins[place] ?? -1]?.id;
  return ids;
}
