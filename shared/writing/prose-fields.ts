import type { PersonaBody, SectionName } from "../persona/persona.ts";
import { SECTION_NAMES } from "../persona/section-names.ts";

export type ProseField = "content" | `sections.${SectionName}`;

/** The long texts that reach a model, in the order in which they are sent. */
export const PROSE_FIELDS: readonly ProseField[] = [
  "content",
  ...SECTION_NAMES.map((name) => `sections.${name}` as const),
];

/** All five sections once each: those that `sectionOrder` names, then the others. */
export function displayOrder(sectionOrder: PersonaBody["sectionOrder"] = []): SectionName[] {
  const named = sectionOrder.flatMap((name) => SECTION_NAMES.find((section) => section === name) ?? []);
  return [...new Set([...named, ...SECTION_NAMES])];
}
