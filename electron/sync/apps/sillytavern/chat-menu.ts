/** What the extension needs to switch a persona's blocks and variants with the studio closed. */
import { noop, omit, pick } from "es-toolkit";
import { compose, type Patch } from "../../../../codecs/carriers/patch.ts";
import type { Outgoing } from "../../../../codecs/codec.ts";
import type { PersonaBody, PersonaDraft } from "../../../../shared/persona/persona.ts";
import type { Menu, Values } from "../../../../sillytavern-extension/protocol/messages.ts";
import type { Offer } from "../../adapter.ts";

const TEXT_FIELDS = [
  "name",
  "content",
  "sections",
  "sectionOrder",
  "traits",
  "identity",
  "oneOfGroups",
] as const;

/** Persona Management Extended holds the blocks itself, and has switches of its own. */
function switchableBlocks({ body }: PersonaDraft, values: Values): NonNullable<PersonaBody["blocks"]> {
  return values.pme ? [] : (body.blocks ?? []).filter(({ outlet }) => !outlet);
}

export function hasChoices(persona: PersonaDraft, values: Values): boolean {
  return switchableBlocks(persona, values).length > 0 || Boolean(persona.variants?.length);
}

export async function menuFor(
  { persona, variant, outgoingAs }: Offer,
  values: Values,
  patchFor: (outgoing: Outgoing) => Patch,
): Promise<Menu> {
  const looks: Menu["looks"] = [];
  for (const id of [undefined, ...(persona.variants ?? []).map((each) => each.id)]) {
    // One that cannot be sent, for want of a name, cannot be chosen.
    const outgoing = await outgoingAs(id).catch(noop);
    if (outgoing)
      looks.push({ variant: id, values: omit(compose(values, patchFor(outgoing)), ["description"]) });
  }
  const variants = persona.variants
    ?.filter(({ id }) => looks.some((look) => look.variant === id))
    .map((each) => ({
      ...pick(each, ["id", "name", "overrides", "switches"]),
      body: pick(each.body, TEXT_FIELDS),
    }));
  const body = { ...pick(persona.body, TEXT_FIELDS), blocks: switchableBlocks(persona, values) };
  const switches = pick(persona, ["textMode", "sendsDetails", "sendsSectionsAsShown"]);
  return { persona: { ...switches, body, variants }, variant, looks };
}
