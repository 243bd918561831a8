import { FIELD_LABELS, FIELD_PATHS, getField, isFilled } from "../../shared/persona/body-fields.ts";
import type { PersonaBody } from "../../shared/persona/persona.ts";

const LONGEST_SHOWN = 70;

/** A line for each field that is filled, cut to fit. Name and portrait are left to the caller. */
export function fieldLines(body: PersonaBody): string[] {
  return FIELD_PATHS.filter(
    (path) => path !== "name" && path !== "media.portrait" && isFilled(getField(body, path)),
  ).map((path) => {
    const value = getField(body, path);
    const parts = typeof value === "object" ? Object.values(value).map((part) => part.hex ?? part) : [value];
    const text = [...parts.join(", ").replace(/\s+/g, " ")];
    return `    ${FIELD_LABELS[path].padEnd(17)}${text.slice(0, LONGEST_SHOWN).join("")}${text.length > LONGEST_SHOWN ? "…" : ""}`;
  });
}
