/** Where the entries that fire go in an app's prompt. */

import { sortBy } from "es-toolkit";
import { z } from "zod";
import type { MacroValues } from "../lenses/macros.ts";
import type { PersonaBody, Role } from "../persona/persona.ts";
import { pronounFormsOf } from "../persona/pronouns.ts";
import type { EntryPosition } from "./entry.ts";
import { type FiredEntry, type NearMiss, type Scan, type ScanRules, USUAL_RULES } from "./scan-types.ts";

/** In the order of a prompt. */
const SLOTS = [
  "before-main",
  "after-main",
  "after-character",
  "before-examples",
  "after-examples",
  "before-chat",
  "note-top",
  "note-bottom",
  "depth",
] as const;
export type LoreSlot = (typeof SLOTS)[number];

/** What an app does with lorebooks. */
export interface LoreRules {
  scan: ScanRules;
  /** An entry at a position that is not here is not sent. */
  slots: Partial<Record<EntryPosition, LoreSlot>>;
  /** Between the texts in one slot. */
  joiner: string;
  /** An entry at a smaller depth is not sent. */
  leastDepth?: number;
  /** Here the highest order goes in first. */
  reversedSlot?: LoreSlot;
  /** In this prompt style, an entry among the example messages is sent only if someone speaks in it. */
  dialogueStyle?: string;
}

/** Those of a fresh SillyTavern, which hold where no app is chosen. */
export const USUAL_LORE: LoreRules = {
  scan: USUAL_RULES,
  slots: {
    "before-character": "after-main",
    marker: "after-main",
    "after-character": "after-character",
    "before-examples": "before-examples",
    "after-examples": "after-examples",
    "author-note-top": "note-top",
    "author-note-bottom": "note-bottom",
    "at-depth": "depth",
  },
  joiner: "\n",
};

/** Where a fresh install puts the author's note. */
export const NOTE_DEPTH = 4;

/** Of the messages at one depth, SillyTavern puts the system's nearest to the end. */
export const ROLES_AT_ONE_DEPTH: readonly Role[] = ["assistant", "user", "system"];

/** The entries that share one place. */
export interface PlacedLore {
  slot: LoreSlot;
  role: Role;
  /** How many messages follow it, when it is in the chat. */
  depth?: number;
  /** With macros as typed, and with those filled that the app knows. */
  raw: string;
  expanded: string;
  entries: Pick<FiredEntry, "book" | "id" | "title" | "reason" | "notes">[];
}

export interface Lore {
  placed: PlacedLore[];
  near: NearMiss[];
  /** What is not sent, and why, a sentence each. */
  notes: string[];
}

type Place = Pick<PlacedLore, "slot" | "role" | "depth">;

function placeOf(
  { position, depth, role }: FiredEntry,
  { slots, leastDepth = 0 }: LoreRules,
): Place | undefined {
  const slot = slots[position];
  const steps = Math.max(0, Math.trunc(depth));
  if (slot === "depth") return steps < leastDepth ? undefined : { slot, role, depth: steps };
  const isInNote = slot === "note-top" || slot === "note-bottom";
  return slot && { slot, role: "system", ...(isInNote && { depth: NOTE_DEPTH }) };
}

function whyUnsent(entry: FiredEntry, rules: LoreRules, speakers?: string[]): string | undefined {
  const { position, text } = entry;
  if (!placeOf(entry, rules))
    return position === "at-depth"
      ? "this app sends nothing at its depth"
      : `is sent only where a preset asks for its ${position}`;
  if (!speakers || (position !== "before-examples" && position !== "after-examples")) return undefined;
  const lines = text.trim().split("\n");
  return lines.some((line) => speakers.some((name) => line.startsWith(`${name}:`)))
    ? undefined
    : "this app sends an example message only if a line begins with “{{user}}:” or “{{char}}:”";
}

/** `speakers` are given when example messages must be dialogue. */
export function placeLore({ fired, near }: Scan, rules: LoreRules, speakers?: string[]): Lore {
  const notes: string[] = [];
  const places = new Map<string, { place: Place; entries: FiredEntry[] }>();
  // Of two with the same order, the one that fired later goes in first.
  for (const entry of sortBy(fired.filter(({ text }) => text).reverse(), ["order"])) {
    const [place, why] = [placeOf(entry, rules), whyUnsent(entry, rules, speakers)];
    if (!place || why) {
      notes.push(`“${entry.title}” fires, but ${why}.`);
      continue;
    }
    const key = JSON.stringify(place);
    const own = places.get(key) ?? { place, entries: [] };
    own.entries.push(entry);
    places.set(key, own);
  }
  const placed = [...places.values()].map(({ place, entries }): PlacedLore => {
    if (place.slot === rules.reversedSlot) entries.reverse();
    return {
      ...place,
      raw: entries.map(({ raw }) => raw).join(rules.joiner),
      expanded: entries.map(({ text }) => text).join(rules.joiner),
      entries: entries.map(({ book, id, title, reason, notes }) => ({ book, id, title, reason, notes })),
    };
  });
  return {
    placed: sortBy(placed, [({ slot }) => SLOTS.indexOf(slot), ({ depth = 0 }) => -depth]),
    near,
    notes,
  };
}

/** What a preview can fill in keys and texts. The apps call a user with no name “User”. */
export function macroValuesOf(body: PersonaBody): MacroValues {
  return { user: body.name.trim() || "User", ...pronounFormsOf(body) };
}

export const loreText = (lore: Lore | undefined, view: "raw" | "expanded" = "expanded"): string =>
  lore?.placed.map((place) => place[view]).join("\n") ?? "";

export const sentEntry = z.object({ title: z.string(), reason: z.string() });
export type SentEntry = z.infer<typeof sentEntry>;

/** The reason ends with the entry's chance and timed effects. */
export function asSentEntry({ title, reason, notes = [] }: SentEntry & { notes?: string[] }): SentEntry {
  return { title, reason: [reason, ...notes].join(" ") };
}

export const sentEntries = (lore: Lore | undefined): SentEntry[] =>
  lore?.placed.flatMap(({ entries }) => entries.map(asSentEntry)) ?? [];
