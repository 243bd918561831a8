/** Which copies an export makes of a persona: the base, one variant, or all. Codecs see only plain drafts. */
import type { Loss } from "../../shared/lenses/losses.ts";
import { getField, isFilled, setField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft, Variant } from "../../shared/persona/persona.ts";
import { findVariant, resolve } from "../../shared/persona/variants.ts";
import type { Remark, Target } from "../codec.ts";
import { type Exportable, type ExportOptions, standInFor } from "./outgoing.ts";

/** The name is what `{{user}}` becomes, so a variant is told apart in the title. */
function titled(
  draft: PersonaDraft,
  { name }: Variant,
  { subtitle }: Pick<Target, "subtitle">,
): PersonaDraft {
  const own = subtitle ?? "identity.tagline";
  const from = [own, standInFor(own)].find((path) => isFilled(getField(draft.body, path)));
  const title = from ? `${getField(draft.body, from)?.trim()} · ${name}` : name;
  // A field that stands in for a target's subtitle is moved there later, and is then reported as moved.
  return { ...draft, body: setField(draft.body, (subtitle && from) || own, title) };
}

export function copiesOf(
  persona: Exportable,
  target: Pick<Target, "subtitle" | "holdsVariants">,
  options: ExportOptions,
): Exportable[] {
  const draft = options.withDetails ? { ...persona.draft, sendsDetails: true } : persona.draft;
  const { variants = [] } = draft;
  const asVariant = (variant: Variant): Exportable => {
    const plain = resolve(draft, variant.id);
    return {
      ...persona,
      ...persona.variantSources?.[variant.id],
      variant,
      draft: target.holdsVariants ? plain : titled(plain, variant, target),
    };
  };
  if (options.variant !== undefined) return [asVariant(findVariant(draft, options.variant))];
  if (target.holdsVariants && options.allVariants !== false) return [{ ...persona, draft }];
  const base = { ...persona, draft: resolve(draft) };
  return options.allVariants
    ? [base, ...variants.map(asVariant)]
    : [{ ...base, variantsLeft: variants.map(({ name }) => name) }];
}

export function variantRemarks({ draft, variantsLeft = [] }: Exportable): Remark[] {
  const pictured = (draft.variants ?? [])
    .filter(({ overrides }) => overrides.includes("media.portrait"))
    .map(({ name }) => name);
  const left = { Variants: variantsLeft, "Portraits of variants": pictured };
  return Object.entries(left).flatMap(([label, names]) =>
    names.length ? { field: "variants", label, fate: { reason: "left-behind", names } } : [],
  );
}

export function aboutCopy(losses: Loss[], { variant }: Exportable): Loss[] {
  return variant?.name ? losses.map((loss) => ({ ...loss, variant: variant.name })) : losses;
}
