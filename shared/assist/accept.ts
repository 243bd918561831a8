/** Puts accepted texts into a persona: into its base, into a variant, or into a new one. */
import { omit } from "es-toolkit";
import { blockField, withBlocks } from "../persona/blocks.ts";
import { freeName } from "../persona/named.ts";
import type { Block, PersonaDraft } from "../persona/persona.ts";
import {
  editThrough,
  findVariant,
  resolve,
  withVariantAdded,
  withVariantChanged,
} from "../persona/variants.ts";
import { withTexts } from "./fields.ts";

export interface Destination {
  /** The variant that the model was asked about; the base without one. */
  variant?: string;
  /** Starts as a copy of that, and takes the texts in its place. */
  newVariant?: { id: string; name: string };
}

function withCopyOf(whole: PersonaDraft, { variant, newVariant }: Destination): PersonaDraft {
  if (!newVariant) return whole;
  const source = variant === undefined ? undefined : findVariant(whole, variant);
  const added = withVariantAdded(whole, newVariant.id, newVariant.name);
  return withVariantChanged(added, newVariant.id, (empty) => ({
    ...(source ?? empty),
    id: empty.id,
    name: empty.name,
  }));
}

/**
 * A block's words belong to every variant. So one that is shared, or on elsewhere too, is switched off in the variant
 * that takes the text, and a copy with the new words is switched on there.
 */
export function withAccepted(
  whole: PersonaDraft,
  texts: Record<string, string>,
  destination: Destination,
): PersonaDraft {
  const start = withCopyOf(whole, destination);
  const typed = destination.newVariant?.id ?? destination.variant;
  const target = typed === undefined ? undefined : findVariant(start, typed);
  const onElsewhere = [undefined, ...(start.variants ?? []).map(({ id }) => id)]
    .filter((id) => id !== target?.id)
    .flatMap((id) => resolve(start, id).body.blocks ?? [])
    .flatMap(({ id, enabled }) => (enabled ? id : []));
  const needsCopy = ({ id, enabled, shared }: Block): boolean =>
    destination.newVariant !== undefined || (enabled && (shared !== undefined || onElsewhere.includes(id)));

  return editThrough(start, target?.id, ({ body, ...plain }) => {
    const copied = (body.blocks ?? []).filter(
      (block) => target && blockField(block.id) in texts && needsCopy(block),
    );
    const changed = withTexts(
      body,
      omit(
        texts,
        copied.map(({ id }) => blockField(id)),
      ),
    );
    const labels = (body.blocks ?? []).map(({ label }) => label);
    const blocks = (changed.blocks ?? []).flatMap((block): Block[] => {
      if (!copied.some(({ id }) => id === block.id)) return [block];
      const copy = {
        ...omit(block, ["shared"]),
        id: crypto.randomUUID(),
        label: freeName(`${block.label} (${target?.name})`.trim(), labels),
        text: texts[blockField(block.id)] ?? "",
        enabled: true,
      };
      return [{ ...block, enabled: false }, copy];
    });
    return { ...plain, body: copied.length ? withBlocks(changed, blocks) : changed };
  });
}
