/** The outline of a chat, in which the preview shows where a persona and its lore go. */
import { sortBy } from "es-toolkit";
import type { LoreSlot, PlacedLore } from "../lorebook/placed-lore.ts";
import type { OutlineRow } from "./preview.ts";

export const MAIN: OutlineRow = { role: "system", label: "Main prompt" };
export const CHARACTER: OutlineRow = { role: "system", label: "Character" };

/** More messages in a row than this are counted instead of listed. */
const LISTED_MESSAGES = 4;

const fromEnd = (index: number): OutlineRow =>
  index % 2
    ? { role: "assistant", label: "Character's reply" }
    : { role: "user", label: index ? "Your message" : "Your latest message" };

function messagesBetween(deeper: number, shallower: number): OutlineRow[] {
  const count = deeper - shallower;
  return count > LISTED_MESSAGES
    ? [{ role: "assistant", label: `${count - 1} more messages` }, fromEnd(shallower)]
    : Array.from({ length: count }, (_, index) => fromEnd(deeper - 1 - index));
}

/** The end of a chat, with each of `inserted` its `depth` from the end. */
export function chatAround(inserted: OutlineRow[]): OutlineRow[] {
  const rows = sortBy(inserted, [({ depth = 0 }) => -depth]);
  if (!rows[0]) return messagesBetween(2, 0);
  return [
    fromEnd(rows[0].depth ?? 0),
    ...rows.flatMap((row, index) => [row, ...messagesBetween(row.depth ?? 0, rows[index + 1]?.depth ?? 0)]),
  ];
}

function labelOf({ slot, depth }: PlacedLore): string {
  if (slot === "depth") return `Lore, at depth ${depth}`;
  return depth === undefined ? "Lore" : `Lore, ${slot === "note-top" ? "above" : "below"} the author's note`;
}

export function outlineWithLore(rows: OutlineRow[], placed: PlacedLore[]): OutlineRow[] {
  if (!placed.length) return rows;
  const at = (...slots: LoreSlot[]): OutlineRow[] =>
    slots.flatMap((slot) =>
      placed
        .filter((lore) => lore.slot === slot)
        .map((lore) => ({ role: lore.role, label: labelOf(lore), depth: lore.depth, lore })),
    );
  const head = rows.slice(
    0,
    rows.findIndex(({ role }) => role !== "system"),
  );
  const inChat = rows.filter(({ depth }) => depth !== undefined);
  const lore = at("note-top", "note-bottom", "depth");
  const loreAfter = ({ label }: OutlineRow): OutlineRow[] =>
    label === MAIN.label ? at("after-main") : label === CHARACTER.label ? at("after-character") : [];
  return [
    ...at("before-main"),
    ...head.flatMap((row) => [row, ...loreAfter(row)]),
    ...at("before-chat"),
    // A persona at the bottom of the author's note has that before it, and the note's lore with it.
    ...chatAround(inChat[0]?.before ? [...lore, ...inChat] : [...inChat, ...lore]),
  ];
}
