import { isEqual, omitBy } from "es-toolkit";
import { z } from "zod";
import { ROLES } from "../persona/persona.ts";
import { stored } from "../stored-schema.ts";

/** Each app numbers these in its own way, and lacks some. */
export const ENTRY_POSITIONS = [
  "before-character",
  "after-character",
  "author-note-top",
  "author-note-bottom",
  "at-depth",
  "before-examples",
  "after-examples",
  "outlet",
  "marker",
] as const;
export type EntryPosition = (typeof ENTRY_POSITIONS)[number];

/** How many of the secondary keys must occur besides a key. */
export const KEY_LOGICS = ["any", "all", "none", "not-all"] as const;
export type KeyLogic = (typeof KEY_LOGICS)[number];

/** By platform, the values that only that app knows, under its own keys. They go back to it and to no other. */
export const keptForApps = z.record(z.string(), z.record(z.string(), z.unknown()));
export type KeptForApps = z.infer<typeof keptForApps>;

const settings = z.object({
  secondaryKeys: z.array(z.string()),
  /** When off, the secondary keys are ignored. */
  selective: z.boolean(),
  logic: z.enum(KEY_LOGICS),
  /** Every key is a regular expression. One that is written `/pattern/flags` is so in any case. */
  useRegex: z.boolean(),
  position: z.enum(ENTRY_POSITIONS),
  /** With `role`, counts only at the position `at-depth`. */
  depth: z.number(),
  role: z.enum(ROLES),
  outlet: z.string(),
  /** Of the entries at one position, the lower goes in first. */
  order: z.number(),
  /** In percent. It counts only with `useProbability`. */
  probability: z.number(),
  useProbability: z.boolean(),
  /** Of the entries that fire in one group, one is sent. */
  group: z.string(),
  groupWeight: z.number(),
  groupOverride: z.boolean(),
  /** These three count messages, and 0 is off. */
  sticky: z.number(),
  cooldown: z.number(),
  delay: z.number(),
  /** No other entry's text can fire it. */
  excludeRecursion: z.boolean(),
  /** Its text fires no other entry. */
  preventRecursion: z.boolean(),
  /** The level of recursion from which it can fire; 0 is from the chat itself. */
  delayUntilRecursion: z.number(),
});

export const ENTRY_DEFAULTS: z.infer<typeof settings> = {
  secondaryKeys: [],
  selective: true,
  logic: "any",
  useRegex: false,
  position: "before-character",
  depth: 4,
  role: "system",
  outlet: "",
  order: 100,
  probability: 100,
  useProbability: true,
  group: "",
  groupWeight: 100,
  groupOverride: false,
  sticky: 0,
  cooldown: 0,
  delay: 0,
  excludeRecursion: false,
  preventRecursion: false,
  delayUntilRecursion: 0,
};

export const lorebookEntry = stored({
  /** Unique within its lorebook. */
  id: z.string(),
  title: z.string(),
  keys: z.array(z.string()),
  content: z.string(),
  enabled: z.boolean(),
  /** Sent on every turn, whatever the keys. */
  constant: z.boolean(),
  ...settings.partial().shape,
  /** Where one of these three is absent, the lorebook's or the app's own setting holds. */
  scanDepth: z.number().optional(),
  caseSensitive: z.boolean().optional(),
  matchWholeWords: z.boolean().optional(),
  kept: keptForApps.optional(),
});
export type LorebookEntry = z.infer<typeof lorebookEntry>;

/** An entry with every setting that has a default spelt out. */
export type FullEntry = LorebookEntry & typeof ENTRY_DEFAULTS;
export type EntryField = Exclude<keyof LorebookEntry, "id" | "kept">;

export const ENTRY_LABELS: Record<EntryField, string> = {
  title: "Title",
  keys: "Keys",
  content: "Text",
  enabled: "On",
  constant: "Always",
  secondaryKeys: "Secondary keys",
  selective: "Use secondary keys",
  logic: "Secondary-key logic",
  useRegex: "Regular expressions",
  position: "Position",
  depth: "Depth",
  role: "Role",
  outlet: "Outlet",
  order: "Order",
  probability: "Chance",
  useProbability: "Use chance",
  group: "Group",
  groupWeight: "Group weight",
  groupOverride: "Group priority",
  sticky: "Sticky",
  cooldown: "Cooldown",
  delay: "Delay",
  excludeRecursion: "Not fired by other entries",
  preventRecursion: "Fires no other entries",
  delayUntilRecursion: "Fired only by other entries",
  scanDepth: "Scan depth",
  caseSensitive: "Match case",
  matchWholeWords: "Whole words",
};
export const ENTRY_FIELDS = Object.keys(ENTRY_LABELS) as EntryField[];

export function withDefaults(entry: LorebookEntry): FullEntry {
  const given = omitBy(entry, (value) => value === undefined);
  // After a spread, Node 20 gives each entry a hidden class of its own, and a scan takes five times as long.
  return Object.assign({}, ENTRY_DEFAULTS, given) as FullEntry;
}

/** The form in which entries are read from files, which keeps a large lorebook small. */
export function withoutDefaults(entry: LorebookEntry): LorebookEntry {
  const defaults: Partial<LorebookEntry> = ENTRY_DEFAULTS;
  return omitBy(entry, (value, key) => value === undefined || isEqual(value, defaults[key])) as LorebookEntry;
}

export function newEntry(given: Partial<LorebookEntry> = {}): LorebookEntry {
  const id = given.id ?? crypto.randomUUID();
  return { title: "", keys: [], content: "", enabled: true, constant: false, ...given, id };
}

export function titleOf({ title, keys }: Pick<LorebookEntry, "title" | "keys">): string {
  return title.trim() || keys[0] || "Untitled";
}
