import { groupBy } from "es-toolkit";
import {
  candidatesOf,
  chanceOf,
  foundKey,
  meetsSecondaryKeys,
  type WatchedEntry,
  watchEntry,
} from "./scan-entries.ts";
import { type GroupLoss, settleGroups } from "./scan-groups.ts";
import { firing, nearMiss } from "./scan-reasons.ts";
import { ScanText } from "./scan-text.ts";
import {
  type Candidate,
  type ChatLine,
  type FiredEntry,
  type Scan,
  type ScannedBook,
  type ScanOptions,
  USUAL_RULES,
} from "./scan-types.ts";

/** No app looks further back. */
const DEEPEST = 1000;

/**
 * Which entries a chat fires and why, and which nearly did. `chat` is oldest first. Each text is read once, and a
 * round of recursion looks only at the entries that its texts touch, so the work grows with the lorebooks' size.
 */
export function scanLorebooks(
  books: readonly ScannedBook[],
  chat: readonly ChatLine[],
  { runPatterns, rules = USUAL_RULES, fill = (text) => text }: ScanOptions,
): Scan {
  const lines = chat
    .slice(-DEEPEST)
    .map(({ name, text }) => (name && rules.includesNames ? `${name}: ${text}` : text));
  const text = new ScanText(lines.map((line) => line.trim()).reverse(), runPatterns);
  const entries = candidatesOf(books, rules, fill);
  const watched = entries.map((entry) => watchEntry(text, entry));
  const watchedOf = ({ rank }: Candidate): WatchedEntry => watched[rank] as WatchedEntry;
  text.readChat();

  const recursing = books
    .map(({ draft }) => draft.settings)
    .filter(({ recursive }) => recursive ?? rules.recursive);
  const isRecursive = recursing.length > 0;
  const limits = recursing.map(({ maxRecursion }) => maxRecursion ?? rules.maxRecursion);
  const lastRound = isRecursive ? Math.max(...limits) : rules.maxRecursion;
  // The lowest level opens with the first recursion, and each further one when nothing else is left to fire.
  const levels = Object.values(
    groupBy(
      entries.filter((entry) => entry.delayUntilRecursion > 0),
      (entry) => entry.delayUntilRecursion,
    ),
  ).sort(([a], [b]) => (b?.delayUntilRecursion ?? 0) - (a?.delayUntilRecursion ?? 0));
  const lowest = levels.pop() ?? [];
  let level = lowest[0]?.delayUntilRecursion ?? 0;

  const fired = new Map<Candidate, FiredEntry>();
  const neverSent = new Set<Candidate>();
  const holders = new Map<string, Candidate>();
  const losses = new Map<Candidate, GroupLoss>();
  const searched = new Set<Candidate>();
  const isDue = (entry: Candidate, round: number): boolean =>
    entry.enabled &&
    !(entry.isBarred || fired.has(entry) || neverSent.has(entry) || chat.length < entry.delay) &&
    entry.delayUntilRecursion <= (round ? level : 0) &&
    !(round && isRecursive && entry.excludeRecursion) &&
    (entry.constant || Boolean(foundKey(watchedOf(entry)) && meetsSecondaryKeys(watchedOf(entry))));

  let touched = entries;
  for (let round = 0; ; round++) {
    const due = touched.filter((entry) => isDue(entry, round)).sort((a, b) => a.rank - b.rank);
    const { lost, drawn } = settleGroups(due, holders);
    const feeding: Candidate[] = [];
    for (const entry of due) {
      const loss = lost.get(entry);
      if (loss) losses.set(entry, losses.get(entry) ?? loss);
      else if (!chanceOf(entry)) neverSent.add(entry);
      else {
        fired.set(entry, firing(watchedOf(entry), drawn.get(entry)));
        // As in SillyTavern, an entry of several groups holds none of them beyond its own round.
        holders.set(entry.group, entry);
        if (!entry.preventRecursion) feeding.push(entry);
      }
    }
    const opened = isRecursive && feeding.length ? [] : levels.pop();
    if (!opened || round >= lastRound) break;
    level = opened[0]?.delayUntilRecursion ?? level;
    for (const entry of feeding) searched.add(entry);
    const again = [...lost].flatMap(([entry, { group }]) => (holders.has(group) ? [] : entry));
    touched = [...new Set([...text.readLore(feeding), ...opened, ...again, ...(round ? [] : lowest)])];
  }

  text.readUnsearched([...fired.keys()].filter((entry) => !searched.has(entry)));
  const near = watched.flatMap((own) =>
    fired.has(own.entry)
      ? []
      : (nearMiss(own, { chatLength: chat.length, isRecursive, loss: losses.get(own.entry) }) ?? []),
  );
  return { fired: [...fired.values()], near };
}
