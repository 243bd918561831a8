/** Why an entry fired, or nearly did, in words. */
import { titleOf } from "./entry.ts";
import {
  chanceOf,
  foundKey,
  isInChat,
  isSeen,
  meetsSecondaryKeys,
  type WatchedEntry,
} from "./scan-entries.ts";
import type { GroupLoss } from "./scan-groups.ts";
import type { Sighting, WatchedKey } from "./scan-text.ts";
import type { Candidate, FiredEntry, NearMiss } from "./scan-types.ts";

const LONGEST_QUOTE = 60;

export function quoted(text: string): string {
  const letters = [...text.slice(0, 2 * LONGEST_QUOTE + 1)];
  return `“${letters.slice(0, LONGEST_QUOTE).join("")}${letters.length > LONGEST_QUOTE ? "…" : ""}”`;
}

const named = (entry: Candidate): string => quoted(titleOf(entry));
const listed = (keys: WatchedKey[]): string => keys.map(({ key }) => quoted(key)).join(", ");
const messages = (count: number): string => `${count} ${count === 1 ? "message" : "messages"}`;
const percent = (chance: number): string => `${Number(chance.toPrecision(2))}%`;

function sightingOf({ key, seen, pattern }: WatchedKey, entry: Candidate): string {
  const verb = pattern ? "matches" : "is in";
  if (!isInChat(seen, entry) && seen.lore) return `${quoted(key)} ${verb} the text of ${named(seen.lore)}`;
  if (seen.message === 1) return `${quoted(key)} ${verb} the latest message`;
  return `${quoted(key)} ${verb} ${pattern ? "the chat" : `the message ${(seen.message ?? 1) - 1} before the latest`}`;
}

function splitSecondary({ entry, secondary }: WatchedEntry): [found: string, missing: string] {
  const found = secondary.filter(({ seen }) => isSeen(seen, entry));
  return [listed(found), listed(secondary.filter(({ seen }) => !isSeen(seen, entry)))];
}

function notesOn(entry: Candidate, drawn?: { group: string; odds: number }): string[] {
  return [
    chanceOf(entry) < 100 && `It is sent ${percent(chanceOf(entry))} of the time.`,
    drawn && `It wins the group ${quoted(drawn.group)} ${percent(drawn.odds)} of the time.`,
    entry.sticky > 0 && `It then stays for ${messages(entry.sticky)}.`,
    entry.cooldown > 0 && `After firing, it rests for ${messages(entry.cooldown)}.`,
    entry.delay > 0 && `It waits until a chat has ${messages(entry.delay)}.`,
  ].filter((note) => typeof note === "string");
}

/** Called in the round in which it fires, as later rounds find more. */
export function firing(watched: WatchedEntry, drawn?: { group: string; odds: number }): FiredEntry {
  const { entry, secondary } = watched;
  const { book, id, raw, position, depth, role, outlet, order } = entry;
  const key = foundKey(watched);
  const [found, missing] = splitSecondary(watched);
  const company = ["any", "all"].includes(entry.logic) ? `, with ${found}` : `, without ${missing}`;
  const chance = (chanceOf(entry) * (drawn?.odds ?? 100)) / 100;
  return {
    ...{ book, id, title: titleOf(entry), text: entry.content, raw, position, depth, role, outlet, order },
    kind: !key ? "constant" : isInChat(key.seen, entry) ? "key" : "recursion",
    reason: key ? `${sightingOf(key, entry)}${secondary.length ? company : ""}.` : "It is always sent.",
    ...(chance < 100 && { chance }),
    notes: notesOn(entry, drawn),
  };
}

type Why = [kind: NearMiss["kind"], reason: string];

interface Circumstances {
  chatLength: number;
  isRecursive: boolean;
  loss?: GroupLoss;
}

/** Its key is there, or it needs none. */
function obstacleOf(watched: WatchedEntry, { chatLength, loss }: Circumstances): Why {
  const { entry } = watched;
  if (!entry.enabled) return ["off", "the entry is off"];
  if (entry.isBarred) return ["off", "its text begins with @@dont_activate"];
  if (chatLength < entry.delay) return ["delay", `it waits until the chat has ${messages(entry.delay)}`];
  if (loss?.odds) {
    const rival = `${named(loss.winner)} is shown instead`;
    return [
      "chance",
      `it wins the group ${quoted(loss.group)} only ${percent(loss.odds)} of the time: ${rival}`,
    ];
  }
  if (loss) return ["group", `${named(loss.winner)} is sent for the group ${quoted(loss.group)}`];
  if (!meetsSecondaryKeys(watched)) {
    const [found, missing] = splitSecondary(watched);
    const lack = {
      any: `it also needs ${watched.secondary.length > 1 ? "one of " : ""}${missing}`,
      all: `it also needs ${missing}`,
      none: `it is ruled out by ${found}`,
      "not-all": `it is ruled out by ${found}${watched.secondary.length > 1 ? " together" : ""}`,
    };
    return ["secondary-keys", lack[entry.logic]];
  }
  if (!chanceOf(entry)) return ["chance", "its chance is 0%"];
  if (entry.excludeRecursion) return ["recursion", "other entries cannot fire it"];
  return ["recursion", "it waits for a round of recursion that does not come"];
}

function whyUnseen({ entry, keys }: WatchedEntry, { isRecursive }: Circumstances): Why | undefined {
  const keyWith = (test: (key: WatchedKey) => Sighting | undefined): WatchedKey | undefined =>
    keys.find((key) => isSeen(test(key), entry));
  const deep = keys.find(({ atAnyDepth }) => atAnyDepth?.message);
  if (deep)
    return [
      "scan-depth",
      `${quoted(deep.key)} is in the chat, but beyond its scan depth of ${entry.scanDepth}`,
    ];
  const cased = keyWith(({ inAnyCase }) => inAnyCase);
  if (cased) return ["case", `${quoted(cased.key)} is there only with other capitals`];
  const inside = keyWith(({ inAnyWord }) => inAnyWord);
  if (inside) return ["whole-word", `${quoted(inside.key)} is there only inside a longer word`];
  const { key = "", seen } = keys.find(({ seen }) => seen.unsearched) ?? {};
  if (!seen?.unsearched) return undefined;
  const limit = isRecursive ? "the recursion limit is reached" : "recursion is off";
  const cause = seen.unsearched.preventRecursion ? "which fires no other entries" : `but ${limit}`;
  return ["recursion", `${quoted(key)} is in the text of ${named(seen.unsearched)}, ${cause}`];
}

function whyNot(watched: WatchedEntry, circumstances: Circumstances): Why | undefined {
  const { entry, keys, secondary } = watched;
  const key = foundKey(watched);
  const stopped = (key ? secondary : keys).find(({ pattern }) => pattern?.isStopped);
  if (stopped && entry.enabled)
    return ["pattern", `${quoted(stopped.key)} takes too long to run, and counts as not found`];
  if (!key && !entry.constant) return entry.enabled ? whyUnseen(watched, circumstances) : undefined;
  const [kind, obstacle] = obstacleOf(watched, circumstances);
  return [kind, `${key ? sightingOf(key, entry) : "It needs no key"}, but ${obstacle}`];
}

/** Undefined when the chat has nothing to do with it. */
export function nearMiss(watched: WatchedEntry, circumstances: Circumstances): NearMiss | undefined {
  const { entry } = watched;
  const why = whyNot(watched, circumstances);
  return why && { book: entry.book, id: entry.id, title: titleOf(entry), kind: why[0], reason: `${why[1]}.` };
}
