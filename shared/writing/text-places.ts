/** Every text of a persona that find and replace reaches, each under a key that outlasts other edits. */
import { blockTitle } from "../persona/blocks.ts";
import { FIELD_LABELS, type FieldPath, getField, setField } from "../persona/body-fields.ts";
import type { Block, PersonaBody, PersonaDraft } from "../persona/persona.ts";
import { overridesOf } from "../persona/variants.ts";
import { PROSE_FIELDS } from "./prose-fields.ts";

export interface TextPlace {
  key: string;
  title: string;
  text: string;
  /** The id of the shared block that it is part of. Its key is then the same in every persona. */
  shared?: string;
}

type Change = (place: TextPlace) => string;

/** Pronouns are left out: half of a replaced "she/her" would name none. */
const FIELDS = [
  "name",
  "identity.tagline",
  "brief",
  ...PROSE_FIELDS,
  "identity.age",
  "identity.height",
  "traits",
  "chatInjection.wrapper",
] as const satisfies FieldPath[];

function mapFields(
  body: PersonaBody,
  paths: readonly (typeof FIELDS)[number][],
  change: Change,
): PersonaBody {
  return paths.reduce((mapped, path) => {
    const text = [getField(body, path) ?? ""].flat().join("\n");
    const next = change({ key: path, title: FIELD_LABELS[path], text });
    if (next === text) return mapped;
    return setField(mapped, path, path === "traits" ? next.split("\n").filter(Boolean) : next);
  }, body);
}

function mapBlock(block: Block, change: Change): Block {
  const { shared } = block;
  const [key, title] = [shared ? `shared.${shared}` : `blocks.${block.id}`, blockTitle(block)];
  return {
    ...block,
    label: change({ key: `${key}.label`, title: `${title}, label`, text: block.label, shared }),
    text: change({ key, title, text: block.text, shared }),
  };
}

export function mapTexts(draft: PersonaDraft, change: Change): PersonaDraft {
  const body = mapFields(draft.body, FIELDS, change);
  const blocks = body.blocks?.map((block) => mapBlock(block, change));
  const variants = draft.variants?.map((variant) => {
    const overridden = FIELDS.filter((path) => overridesOf(variant).includes(path));
    const inVariant: Change = ({ key, title, text }) =>
      change({ key: `variants.${variant.id}.${key}`, title: `${title} in “${variant.name}”`, text });
    return { ...variant, body: mapFields(variant.body, overridden, inVariant) };
  });
  return { ...draft, body: { ...body, ...(blocks && { blocks }) }, ...(variants && { variants }) };
}

export function textsOf(draft: PersonaDraft): TextPlace[] {
  const places: TextPlace[] = [];
  mapTexts(draft, (place) => {
    places.push(place);
    return place.text;
  });
  return places;
}
