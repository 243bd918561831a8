import type { PersonaBody, PersonaDraft } from "../../../shared/persona/persona.ts";
import { SECTION_NAMES } from "../../../shared/persona/section-names.ts";

/** Everything that a person wrote about the persona, its name aside. */
export function writtenTexts(body: PersonaBody): string[] {
  const { identity, sections } = body;
  return [
    identity?.tagline,
    body.brief,
    body.content,
    ...SECTION_NAMES.map((name) => sections?.[name]),
    ...(body.blocks ?? []).flatMap(({ label, text }) => [text, label]),
    body.traits?.join(", "),
    identity?.pronouns,
    identity?.age,
    identity?.height,
    body.chatInjection?.wrapper,
    body.attribution?.creator,
  ].filter((text): text is string => Boolean(text?.trim()));
}

/** The same with what its variants say. */
export function allWrittenTexts({ body, variants = [] }: PersonaDraft): string[] {
  const ofVariants = variants.flatMap((variant) => [
    variant.name,
    variant.body.name,
    ...writtenTexts(variant.body),
  ]);
  return [...writtenTexts(body), ...ofVariants.filter(Boolean)];
}
