/** Merges what only our own card carries: variants, and the two switches. */
import { isEqual } from "es-toolkit";
import { valueAsText } from "../persona/body-fields.ts";
import { freeName } from "../persona/named.ts";
import type { PersonaDraft, Variant } from "../persona/persona.ts";
import { editThrough, resolve, withVariantChanged, withVariants } from "../persona/variants.ts";
import type { Sides } from "./sides.ts";

const SWITCHES = ["sendsDetails", "sendsSectionsAsShown"] as const;

type MergePlain = (ours: PersonaDraft, sides: Sides) => PersonaDraft;

/** A variant that both have is merged as the persona that it comes to, over the base as already merged. */
function mergeShared(
  merged: PersonaDraft,
  their: Variant,
  sides: Sides,
  mergePlain: MergePlain,
): PersonaDraft {
  const { id, name } = their;
  const was = sides.base?.variants?.find((variant) => variant.id === id);
  const on = (variant: Variant): PersonaDraft => resolve({ ...merged, variants: [variant] }, id);
  const ask: Sides["ask"] = (conflict) =>
    sides.ask({ ...conflict, label: `${name}: ${conflict.label}`, fields: [`variants.${id}`] });
  const edited = editThrough(merged, id, (plain) =>
    mergePlain(plain, { ...sides, base: was && on(was), theirs: on(their), ask }),
  );
  return was && was.name !== name
    ? withVariantChanged(edited, id, (variant) => ({ ...variant, name }))
    : edited;
}

export function mergeVariants(ours: PersonaDraft, sides: Sides, mergePlain: MergePlain): PersonaDraft {
  const { base, theirs, ask } = sides;
  let merged = ours;
  for (const key of SWITCHES)
    if (base && Boolean(base[key]) !== Boolean(theirs[key])) merged = { ...merged, [key]: theirs[key] };

  const find = (draft: PersonaDraft | undefined, id: string): Variant | undefined =>
    draft?.variants?.find((variant) => variant.id === id);
  const takesTheirs = ({ id, name }: Variant, own?: Variant, their?: Variant): boolean => {
    const shown = (variant?: Variant): string =>
      variant ? valueAsText(variant.body).trim() || variant.name : "";
    return (
      ask({
        kind: "value",
        fields: [`variants.${id}`],
        label: `Variant “${name}”`,
        ours: shown(own),
        theirs: shown(their),
      }) === "theirs"
    );
  };
  for (const was of base?.variants ?? []) {
    const own = find(merged, was.id);
    if (own && !find(theirs, was.id) && (isEqual(own, was) || takesTheirs(was, own)))
      merged = withVariants(
        merged,
        (merged.variants ?? []).filter((variant) => variant !== own),
      );
  }
  for (const their of theirs.variants ?? []) {
    const [was, others = []] = [find(base, their.id), merged.variants];
    if (isEqual(was, their)) continue;
    if (find(merged, their.id)) merged = mergeShared(merged, their, sides, mergePlain);
    else if (!was || takesTheirs(their, undefined, their))
      merged = withVariants(merged, [
        ...others,
        {
          ...their,
          name: freeName(
            their.name,
            others.map(({ name }) => name),
          ),
        },
      ]);
  }
  return merged;
}
