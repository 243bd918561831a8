/** A variant is a named set of differences from the base. What it does not override follows the base. */
import { isEqual, omit } from "es-toolkit";
import { StudioError } from "../studio-error.ts";
import { withBlocks } from "./blocks.ts";
import { FIELD_PATHS, type FieldPath, getField, setField } from "./body-fields.ts";
import { draftOf } from "./draft-of.ts";
import { findNamed, isSameName } from "./named.ts";
import type { Block, PersonaDraft, Variant } from "./persona.ts";
import { withPortraitList } from "./portraits.ts";

export const BASE_NAME = "Base";

/** Settings beside the body that go with a field. */
const COMPANIONS: Partial<Record<FieldPath, "crop" | "lorebookRefs">> = {
  "media.portrait": "crop",
  knowledgeRefs: "lorebookRefs",
};

type Holder = Pick<PersonaDraft, "body" | "crop" | "lorebookRefs">;

function withValueOf<Into extends Holder>(into: Into, from: Holder | undefined, path: FieldPath): Into {
  const body = setField(into.body, path, from && getField(from.body, path));
  const key = COMPANIONS[path];
  return {
    ...(key ? omit(into, [key]) : into),
    body,
    ...(key && from?.[key] && { [key]: from[key] }),
  } as Into;
}

function hasSameValue(one: Holder, other: Holder, path: FieldPath): boolean {
  const key = COMPANIONS[path];
  return (
    isEqual(getField(one.body, path), getField(other.body, path)) && (!key || isEqual(one[key], other[key]))
  );
}

export const overridesOf = ({ overrides }: Variant): FieldPath[] =>
  FIELD_PATHS.filter((path) => overrides.includes(path));

export function findVariant({ variants = [] }: PersonaDraft, typed: string): Variant {
  return findNamed(variants, ({ name }) => name, typed, "variant");
}

/** The plain persona that a variant, given by name or id, comes to; the base without one. */
export function resolve(persona: PersonaDraft, typed?: string): PersonaDraft {
  const base = omit(draftOf(persona), ["variants"]);
  if (typed === undefined) return base;
  const variant = findVariant(persona, typed);
  const draft = overridesOf(variant).reduce((into, path) => withValueOf(into, variant, path), base);
  const { switches = {} } = variant;
  const { blocks = [] } = draft.body;
  if (!blocks.some(({ id }) => id in switches)) return draft;
  // What the variant switches on outranks what the base has on in a "one of" group.
  const unswitched = { ...draft.body, blocks: blocks.filter(({ id }) => !(id in switches)) };
  const switched = blocks.map((block) =>
    block.id in switches ? { ...block, enabled: switches[block.id] as boolean } : block,
  );
  return { ...draft, body: withBlocks(unswitched, switched) };
}

/** The persona as a command's `--variant` and `--with-details` ask for it. */
export function asChosen(
  persona: PersonaDraft,
  { variant, withDetails }: { variant?: string; withDetails?: boolean },
): PersonaDraft {
  return { ...resolve(persona, variant), ...(withDetails && { sendsDetails: true }) };
}

export function withVariants(draft: PersonaDraft, variants: Variant[]): PersonaDraft {
  return { ...omit(draft, ["variants"]), ...(variants.length && { variants }) };
}

export function withVariantChanged(
  draft: PersonaDraft,
  id: string,
  change: (variant: Variant) => Variant,
): PersonaDraft {
  return withVariants(
    draft,
    (draft.variants ?? []).map((variant) => (variant.id === id ? change(variant) : variant)),
  );
}

/** Why a variant cannot have this name, if it cannot. `id` is the one being renamed. */
export function nameProblem({ variants = [] }: PersonaDraft, name: string, id?: string): string | undefined {
  if (!name.trim()) return "A variant needs a name.";
  if (isSameName(name, BASE_NAME)) return `“${BASE_NAME}” is what the persona itself is called here.`;
  const twin = variants.find((variant) => variant.id !== id && isSameName(variant.name, name));
  return twin && `There is a variant “${twin.name}” already.`;
}

export function withVariantAdded(draft: PersonaDraft, id: string, name: string): PersonaDraft {
  const problem = nameProblem(draft, name);
  if (problem) throw new StudioError("invalid-input", problem);
  return withVariants(draft, [
    ...(draft.variants ?? []),
    { id, name: name.trim(), overrides: [], body: { name: "", content: "" } },
  ]);
}

/** The field follows the base again. */
export function withoutOverride(variant: Variant, path: FieldPath): Variant {
  return {
    ...withValueOf(variant, undefined, path),
    overrides: variant.overrides.filter((each) => each !== path),
  };
}

/** The block's switch follows the base again. */
export function withoutSwitch({ switches: old = {}, ...variant }: Variant, blockId: string): Variant {
  const switches = omit(old, [blockId]);
  return { ...variant, ...(Object.keys(switches).length > 0 && { switches }) };
}

export function withoutVariant(draft: PersonaDraft, id: string): PersonaDraft {
  return withVariants(
    draft,
    (draft.variants ?? []).filter((variant) => variant.id !== id),
  );
}

function switchesFor(variant: Variant, base: Block[], before: Block[], after: Block[]): Variant["switches"] {
  const entries = after.flatMap(({ id, enabled }) => {
    const isOnIn = (blocks: Block[]): boolean | undefined => blocks.find((block) => block.id === id)?.enabled;
    const own =
      isOnIn(before) === enabled ? variant.switches?.[id] : enabled === isOnIn(base) ? undefined : enabled;
    return own === undefined ? [] : [[id, own]];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/**
 * Edits the persona as a variant shows it, or as the base does. A changed field becomes an override, and stops
 * being one when it equals the base's again. Blocks, portraits to choose from and settings belong to all; a block
 * that is added in a variant is on in that variant alone.
 */
export function editThrough(
  draft: PersonaDraft,
  typed: string | undefined,
  change: (plain: PersonaDraft) => PersonaDraft,
): PersonaDraft {
  const before = resolve(draft, typed);
  const after = change(before);
  if (typed === undefined) return draftOf({ ...after, variants: draft.variants });

  const wasOn = (id: string): boolean =>
    draft.body.blocks?.find((block) => block.id === id)?.enabled ?? false;
  const blocks = (after.body.blocks ?? []).map((block) => ({ ...block, enabled: wasOn(block.id) }));
  const common = withPortraitList(
    withBlocks({ ...draft.body, oneOfGroups: after.body.oneOfGroups }, blocks),
    after.body.media?.portraits ?? [],
  );
  const base = draftOf({
    ...after,
    body: common,
    crop: draft.crop,
    lorebookRefs: draft.lorebookRefs,
    variants: draft.variants,
  });
  return withVariantChanged(base, findVariant(draft, typed).id, (old) => {
    let variant = old;
    for (const path of FIELD_PATHS.filter((each) => !hasSameValue(before, after, each))) {
      variant = withoutOverride(variant, path);
      if (!hasSameValue(base, after, path))
        variant = { ...withValueOf(variant, after, path), overrides: [...variant.overrides, path] };
    }
    const switches = switchesFor(old, common.blocks ?? [], before.body.blocks ?? [], after.body.blocks ?? []);
    return { ...omit(variant, ["switches"]), ...(switches && { switches }) };
  });
}
