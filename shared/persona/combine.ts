/** Turns another persona into a variant of this one, so that the variant says just what that persona said. */
import { uniqBy } from "es-toolkit";
import { freeName } from "./named.ts";
import type { Block, PersonaDraft } from "./persona.ts";
import { portraitsOf, withPortraitList } from "./portraits.ts";
import { BASE_NAME, editThrough, resolve, withVariantAdded } from "./variants.ts";

/** A block with other words is another block, whatever its id, so no two variants fight over one. */
function joinedBlocks(ours: Block[], theirs: Block[], newId: () => string): Block[] {
  const isTwin = (one: Block, other: Block): boolean => one.label === other.label && one.text === other.text;
  return [
    ...ours.map((block) => ({
      ...block,
      enabled: theirs.some((other) => isTwin(block, other) && other.enabled),
    })),
    ...theirs
      .filter((block) => !ours.some((other) => isTwin(block, other)))
      .map((block) => (ours.some(({ id }) => id === block.id) ? { ...block, id: newId() } : block)),
  ];
}

function withOneVariant(
  draft: PersonaDraft,
  other: PersonaDraft,
  id: string,
  wanted: string,
  newId: () => string,
): PersonaDraft {
  const name = freeName(wanted.trim() || "Variant", [
    BASE_NAME,
    ...(draft.variants ?? []).map((variant) => variant.name),
  ]);
  return editThrough(withVariantAdded(draft, id, name), id, (base) => {
    const portraits = uniqBy([...portraitsOf(base), ...portraitsOf(other)], ({ ref }) => ref);
    const blocks = joinedBlocks(base.body.blocks ?? [], other.body.blocks ?? [], newId);
    const oneOfGroups = [...new Set([...(base.body.oneOfGroups ?? []), ...(other.body.oneOfGroups ?? [])])];
    const body = withPortraitList(
      { ...other.body, blocks, oneOfGroups },
      portraits.length > 1 ? portraits : [],
    );
    return { ...base, body, crop: other.crop, lorebookRefs: other.lorebookRefs };
  });
}

/** Its own variants come along beside it, as there is only one level. `variantOf` maps their ids, and "" for its base. */
export function withAsVariant(
  draft: PersonaDraft,
  other: PersonaDraft,
  name: string,
  newId: () => string,
): { draft: PersonaDraft; variantOf: Map<string, string> } {
  const variantOf = new Map<string, string>();
  let combined = draft;
  for (const variant of [undefined, ...(other.variants ?? [])]) {
    const id = newId();
    variantOf.set(variant?.id ?? "", id);
    combined = withOneVariant(
      combined,
      resolve(other, variant?.id),
      id,
      variant ? `${name}: ${variant.name}` : name,
      newId,
    );
  }
  return { draft: combined, variantOf };
}
