/** The editor's words for the values of a setting, which losses and conflicts use too. */
import { upperFirst } from "es-toolkit";
import { ROLES } from "../persona/persona.ts";
import type { EntryField, EntryPosition, KeyLogic } from "./entry.ts";

const POSITIONS: Record<EntryPosition, string> = {
  "before-character": "Before the character",
  "after-character": "After the character",
  "author-note-top": "Above the author's note",
  "author-note-bottom": "Below the author's note",
  "at-depth": "In the chat, at a depth",
  "before-examples": "Before the examples",
  "after-examples": "After the examples",
  outlet: "In an outlet",
  marker: "At the preset's marker",
};
const LOGICS: Record<KeyLogic, string> = {
  any: "Needs one of them",
  all: "Needs all of them",
  none: "Needs none of them",
  "not-all": "Needs not all of them",
};
export const ENTRY_CHOICES: Partial<Record<EntryField, Record<string, string>>> = {
  position: POSITIONS,
  logic: LOGICS,
  role: Object.fromEntries(ROLES.map((role) => [role, upperFirst(role)])),
};

export function valueInWords(value: unknown, field?: EntryField): string {
  if (typeof value === "boolean") return value ? "On" : "Off";
  return (field && ENTRY_CHOICES[field]?.[String(value)]) ?? [value ?? []].flat().join(", ");
}
