/** Names the entries that no chat can fire, or that send nothing when they do. */
import { type FullEntry, type LorebookEntry, titleOf } from "./entry.ts";
import { LONGEST_PATTERN, patternOf } from "./key-patterns.ts";
import type { LorebookDraft } from "./lorebook.ts";
import { chanceOf, withDecoratorsRead } from "./scan-entries.ts";
import { groupsOf } from "./scan-groups.ts";
import { quoted } from "./scan-reasons.ts";

export interface EntryHint {
  /** The entry's id. */
  id: string;
  title: string;
  /** One sentence, without the title. */
  message: string;
}

type Entry = ReturnType<typeof withDecoratorsRead>;
type Settings = LorebookDraft["settings"];

interface Book {
  settings: Settings;
  /** By group, the entry that wins it on every turn. */
  rulers: Map<string, Entry>;
  /** Even with recursion off, a second level of waiting entries opens a round. */
  hasRecursion: boolean;
}

const filledIn = (keys: string[]): string[] => keys.map((key) => key.trim()).filter(Boolean);

function patternFault(key: string): string | undefined {
  const pattern = patternOf(key);
  if (pattern === "invalid") return `${quoted(key)} is not a valid regular expression`;
  return pattern === "too-long" ? `${quoted(key)} is longer than ${LONGEST_PATTERN} characters` : undefined;
}

function secondaryFault(entry: FullEntry): string | undefined {
  if (!entry.selective || !entry.secondaryKeys.length) return undefined;
  const compared = (key: string): string =>
    entry.caseSensitive || patternOf(key) !== "plain" ? key : key.toLowerCase();
  const keys = filledIn(entry.keys).map(compared);
  const secondary = entry.secondaryKeys.map((key) => compared(key.trim()));
  const faults = secondary.flatMap((key) => (key ? (patternFault(key) ?? []) : "a secondary key is blank"));
  const isRuledOut = {
    any: false,
    all: false,
    none: keys.every((key) => secondary.includes(key)),
    "not-all": keys.every((key) => secondary.every((other) => other === key)),
  };
  if (isRuledOut[entry.logic]) return "its secondary keys rule out its own keys";
  const isNeeded = entry.logic === "all" || (entry.logic === "any" && faults.length === secondary.length);
  return isNeeded ? faults[0] : undefined;
}

function keyFault(entry: Entry, settings: Settings): string | undefined {
  const keys = filledIn(entry.keys);
  if (!keys.length) return "it has no keys, and is not set to Always";
  if ((entry.scanDepth ?? settings.scanDepth ?? 1) <= 0) return "its scan depth is 0";
  const faults = keys.flatMap((key) => patternFault(key) ?? []);
  return faults.length === keys.length ? faults[0] : secondaryFault(entry);
}

function whyNever(entry: Entry, { settings, rulers, hasRecursion }: Book): string | undefined {
  if (entry.isBarred) return "its text begins with @@dont_activate";
  if (!chanceOf(entry)) return "its chance is 0%";
  if (entry.delayUntilRecursion > 0 && entry.excludeRecursion && settings.recursive !== false)
    return "it waits for other entries, which are not allowed to fire it";
  if (entry.delayUntilRecursion > 0 && !hasRecursion)
    return "it waits for other entries, and this lorebook's recursion is off";
  for (const group of groupsOf(entry)) {
    const ruler = rulers.get(group);
    if (ruler && ruler !== entry && !(entry.groupOverride && entry.order >= ruler.order))
      return `${quoted(titleOf(ruler))} always wins the group ${quoted(group)}`;
  }
  return entry.constant ? undefined : keyFault(entry, settings);
}

function messageFor(entry: Entry, book: Book): string | undefined {
  const never = whyNever(entry, book);
  if (never) return `It can never fire: ${never}.`;
  if (!entry.content.trim()) return "It has no text to send.";
  if (entry.position === "outlet" && !entry.outlet.trim()) return "It is never sent: its outlet has no name.";
  const keys = entry.constant
    ? []
    : filledIn([...entry.keys, ...(entry.selective ? entry.secondaryKeys : [])]);
  const fault = keys.map(patternFault).find(Boolean);
  return fault && `One of its keys does not work: ${fault}.`;
}

const isUnwritten = ({ keys, content }: LorebookEntry): boolean => !keys.length && !content.trim();

/** At most one for each entry. One that is off, or not yet written, gets none. No pattern is run, so a page may call this. */
export function lorebookHints({
  entries,
  settings,
}: Pick<LorebookDraft, "entries" | "settings">): EntryHint[] {
  const active = entries.filter((entry) => entry.enabled && !isUnwritten(entry)).map(withDecoratorsRead);
  const rulers = new Map<string, Entry>();
  for (const entry of active) {
    const isSure = entry.constant && !entry.isBarred && !entry.delay && !entry.delayUntilRecursion;
    const outranks = entry.order > (rulers.get(entry.group)?.order ?? -Infinity);
    if (isSure && entry.groupOverride && chanceOf(entry) === 100 && outranks) rulers.set(entry.group, entry);
  }
  const levels = new Set(entries.flatMap(({ delayUntilRecursion }) => delayUntilRecursion || []));
  const hasRecursion = settings.recursive !== false || levels.size > 1;
  return active.flatMap((entry) => {
    const message = messageFor(entry, { settings, rulers, hasRecursion });
    return message ? { id: entry.id, title: titleOf(entry), message } : [];
  });
}
