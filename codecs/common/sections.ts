import { isFilled } from "../../shared/persona/body-fields.ts";
import type { PersonaBody, SectionName } from "../../shared/persona/persona.ts";
import { SECTION_NAMES } from "../../shared/persona/section-names.ts";
import type { Patch } from "../carriers/patch.ts";
import type { Wire } from "../carriers/wire.ts";

type SectionValues = { [Name in SectionName as `sections.${Name}`]?: string };

/** For formats that keep the five sections under their own names. */
export function readSections(holder: Wire): SectionValues {
  return Object.fromEntries(SECTION_NAMES.map((name) => [`sections.${name}`, holder.get(name).text()]));
}

export function sectionValues(sections: PersonaBody["sections"]): Patch {
  return Object.fromEntries(
    SECTION_NAMES.map((name) => [name, isFilled(sections?.[name]) ? sections?.[name] : undefined]),
  );
}
