import { countOfEntries } from "../library/wording.ts";
import { ENTRY_LABELS, type EntryField, type LorebookEntry, titleOf } from "./entry.ts";

export interface Range {
  min: number;
  max?: number;
}

/** The numbers that a setting can mean anything by. `order` takes any. */
export const ENTRY_RANGES: Partial<Record<EntryField, Range>> = {
  probability: { min: 0, max: 100 },
  depth: { min: 0 },
  scanDepth: { min: 0 },
  groupWeight: { min: 0 },
  sticky: { min: 0 },
  cooldown: { min: 0 },
  delay: { min: 0 },
  delayUntilRecursion: { min: 0 },
};

/** A sentence for each setting that some entry has outside its range. */
export function rangeWarnings(entries: LorebookEntry[]): string[] {
  return (Object.entries(ENTRY_RANGES) as [EntryField, Range][]).flatMap(([field, { min, max }]) => {
    const [first, ...others] = entries.filter(
      ({ [field]: value }) => typeof value === "number" && (value < min || value > (max ?? Infinity)),
    );
    if (!first) return [];
    const range = max === undefined ? `${min} or more` : `from ${min} to ${max}`;
    const also = others.length ? ` It is out of range in ${countOfEntries(others.length)} besides.` : "";
    return `${ENTRY_LABELS[field]} should be ${range}, but is ${first[field]} in “${titleOf(first)}”.${also} It was kept as written.`;
  });
}
