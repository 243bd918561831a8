/** What a scan asks of one entry. */
import { clamp } from "es-toolkit";
import { type LorebookEntry, withDefaults } from "./entry.ts";
import { withSlashedPatterns } from "./patterns.ts";
import type { ScanText, Sighting, WatchedKey } from "./scan-text.ts";
import type { Candidate, ScannedBook, ScanRules } from "./scan-types.ts";

export interface WatchedEntry {
  entry: Candidate;
  keys: WatchedKey[];
  secondary: WatchedKey[];
}

/** Lines at the top that begin with `@@` are orders to the app, and are not sent. */
export function withDecoratorsRead(
  entry: LorebookEntry,
): ReturnType<typeof withDefaults> & { isBarred: boolean } {
  const [head = ""] = /^(?:@@.*\r?\n)+(?!@@)/.exec(entry.content) ?? [];
  const isForced = /^@@activate\r?$/m.test(head);
  return Object.assign(withSlashedPatterns(withDefaults(entry)), {
    content: entry.content.slice(head.length),
    constant: entry.constant || isForced,
    isBarred: !isForced && /^@@dont_activate\r?$/m.test(head),
  });
}

export function candidatesOf(
  books: readonly ScannedBook[],
  rules: ScanRules,
  fill: (text: string) => string,
): Candidate[] {
  const filled = (keys: string[]): string[] => keys.map((key) => fill(key).trim());
  const all = books.flatMap(({ id, draft }) =>
    draft.entries.map((stored): Candidate => {
      const entry = withDecoratorsRead(stored);
      return Object.assign(entry, {
        book: id,
        rank: 0,
        keys: filled(entry.keys),
        secondaryKeys: entry.selective ? filled(entry.secondaryKeys) : [],
        raw: entry.content,
        content: fill(entry.content),
        scanDepth: entry.scanDepth ?? draft.settings.scanDepth ?? rules.scanDepth,
        caseSensitive: entry.caseSensitive ?? false,
        matchWholeWords: entry.matchWholeWords ?? rules.matchWholeWords,
      });
    }),
  );
  return all.sort((a, b) => b.order - a.order).map((entry, rank) => Object.assign(entry, { rank }));
}

export function watchEntry(text: ScanText, entry: Candidate): WatchedEntry {
  const watch = (keys: string[]): WatchedKey[] =>
    entry.constant ? [] : keys.map((key) => text.watch(key, entry));
  return { entry, keys: watch(entry.keys), secondary: watch(entry.secondaryKeys) };
}

export const isInChat = (seen: Sighting | undefined, { scanDepth }: Candidate): boolean =>
  seen?.message !== undefined && seen.message <= scanDepth;

/** At depth 0 an entry reads nothing, not even other entries. */
export const isSeen = (seen: Sighting | undefined, entry: Candidate): boolean =>
  isInChat(seen, entry) || Boolean(seen?.lore && entry.scanDepth > 0);

/** One in the chat, if there is one. */
export function foundKey({ entry, keys }: WatchedEntry): WatchedKey | undefined {
  return keys.find(({ seen }) => isInChat(seen, entry)) ?? keys.find(({ seen }) => isSeen(seen, entry));
}

export function meetsSecondaryKeys({ entry, secondary }: WatchedEntry): boolean {
  const found = secondary.filter(({ seen }) => isSeen(seen, entry)).length;
  const hasAll = found === secondary.length;
  return !secondary.length || { any: found > 0, all: hasAll, none: !found, "not-all": !hasAll }[entry.logic];
}

export const chanceOf = (entry: Pick<Candidate, "useProbability" | "probability">): number =>
  entry.useProbability ? clamp(entry.probability, 0, 100) : 100;
