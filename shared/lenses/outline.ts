/** The outline of a chat, in which the preview shows where a persona and its lore go. */
import { sortBy } from "es-toolkit";
import { type LoreSlot, type PlacedLore, ROLES_AT_ONE_DEPTH } from "../lorebook/placed-lore.ts";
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
  const rows = sortBy(inserted, [({ depth = 0 }) => -depth, ({ role }) => ROLES_AT_ONE_DEPTH.indexOf(role)]);
  if (!rows[0]) return messagesBetween(2, 0);
  return [
    fromEnd(rows[0].depth ?? 0),
    ...rows.flatMap((row, index) => [row, ...messagesBetween(row.depth ?? 0, rows[index + 1]?.depth ?? 0)]),
  ];
}

function labelOf({ slot, depth }: PlacedLore): string {
  if (slot === "depth") return `Lore, at depth ${depth}`;
  if (slot === "before-examples" || slot === "after-examples")
    return `Lore, ${slot === "before-examples" ? "before" : "after"} the example messages`;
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
  const note = at("note-top", "note-bottom");
  // The row of a persona at the top of the author's note has that after it, and the note's lore with it.
  const isAtTopOfNote = inChat[0]?.after;
  const loreAfter = ({ label }: OutlineRow): OutlineRow[] =>
    label === MAIN.label ? at("after-main") : label === CHARACTER.label ? at("after-character") : [];
  return [
    ...at("before-main"),
    ...head.flatMap((row) => [row, ...loreAfter(row)]),
    ...at("before-examples", "after-examples", "before-chat"),
    ...chatAround([...(isAtTopOfNote ? [...inChat, ...note] : [...note, ...inChat]), ...at("depth")]),
  ];
}
