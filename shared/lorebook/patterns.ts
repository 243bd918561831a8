/** SillyTavern marks a key as a regular expression with slashes. The other apps have one flag for all of an entry's keys. */

import { escapeRegExp } from "es-toolkit";
import type { FullEntry } from "./entry.ts";
import { SLASHED } from "./key-patterns.ts";

export function withSlashedPatterns(entry: FullEntry): FullEntry {
  if (!entry.useRegex) return entry;
  const flags = entry.caseSensitive ? "" : "i";
  const slashed = (key: string): string =>
    SLASHED.test(key)
      ? key
      : `/${key.replace(/\\.|\//gs, (found) => (found === "/" ? "\\/" : found))}/${flags}`;
  return {
    ...entry,
    useRegex: false,
    keys: entry.keys.map(slashed),
    secondaryKeys: entry.secondaryKeys.map(slashed),
  };
}

/** Plain words beside a pattern become patterns that match themselves. */
export function withPlainPatterns(entry: FullEntry): FullEntry {
  const all = [...entry.keys, ...entry.secondaryKeys].map((key) => SLASHED.exec(key));
  if (!all.some(Boolean)) return entry;
  const plain = (key: string): string => SLASHED.exec(key)?.[1] ?? (entry.useRegex ? key : escapeRegExp(key));
  return {
    ...entry,
    useRegex: true,
    caseSensitive: all.every((match) => (match ? !match[2]?.includes("i") : entry.caseSensitive)),
    keys: entry.keys.map(plain),
    secondaryKeys: entry.secondaryKeys.map(plain),
  };
}
