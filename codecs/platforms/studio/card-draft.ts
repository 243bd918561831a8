/** A draft in our own card. Pictures and stored lorebooks are named by hash or id, which means nothing elsewhere. */
import { mapValues, omit, pick } from "es-toolkit";
import { withBlocks } from "../../../shared/persona/blocks.ts";
import {
  type PersonaDraft,
  personaBody,
  personaDraft,
  type Variant,
} from "../../../shared/persona/persona.ts";
import { withoutOverride } from "../../../shared/persona/variants.ts";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import { readCanonicalBody } from "../../common/body-wire.ts";

const SWITCHES = ["sendsDetails", "sendsSectionsAsShown"] as const;

const portableRefs = (refs: PersonaDraft["lorebookRefs"]): PersonaDraft["lorebookRefs"] =>
  refs && mapValues(refs, (ref) => pick(ref, ["platform", "name"]));

function portableVariant(variant: Variant): Variant {
  const { lorebookRefs, ...rest } = withoutOverride(variant, "media.portrait");
  return { ...rest, ...(lorebookRefs && { lorebookRefs: portableRefs(lorebookRefs) }) };
}

export function cardValues(draft: PersonaDraft): Patch {
  return {
    body: omit(draft.body, ["media"]),
    textMode: draft.textMode,
    bookLinks: portableRefs(draft.lorebookRefs),
    ...pick(draft, SWITCHES),
    variants: draft.variants?.map(portableVariant),
  };
}

export function readCardDraft(record: Wire): PersonaDraft {
  const sound = <Value>(
    what: string,
    wire: Wire,
    parse: (json: unknown) => { data?: Value; success: boolean },
  ): Value | undefined => {
    const { data, success } = parse(wire.value ?? undefined);
    if (!success) record.warnings.add(`The card's ${what} are damaged, and were left out.`);
    return data;
  };
  const blocks = sound("blocks", record.get("body", "blocks"), personaBody.shape.blocks.safeParse);
  const variants = sound("variants", record.get("variants"), personaDraft.shape.variants.safeParse);
  const oneOfGroups = record.get("body", "oneOfGroups").words();
  return {
    body: withBlocks({ ...readCanonicalBody(record.get("body")), oneOfGroups }, blocks ?? []),
    ...(record.get("textMode").is("content-only") && { textMode: "content-only" }),
    lorebookRefs: personaDraft.shape.lorebookRefs.safeParse(record.get("bookLinks").value).data ?? {},
    ...Object.fromEntries(SWITCHES.flatMap((key) => (record.get(key).flag() ? [[key, true]] : []))),
    ...(variants?.length && { variants: variants.map(portableVariant) }),
  };
}
