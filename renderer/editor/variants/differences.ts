import { blockField, blockTitle } from "../../../shared/persona/blocks.ts";
import type { PersonaDraft, Variant } from "../../../shared/persona/persona.ts";
import {
  overridesOf,
  resolve,
  withoutOverride,
  withoutSwitch,
  withVariantChanged,
} from "../../../shared/persona/variants.ts";
import type { Change } from "../../history/change.ts";
import { fieldChange } from "../../history/version-changes.ts";

export function variantIn(whole: PersonaDraft | null, id: string | undefined): Variant | undefined {
  return whole?.variants?.find((variant) => variant.id === id);
}

/** The fields, and the blocks as `blockField` names them, in which it does not follow the base. */
export function ownFields(whole: PersonaDraft | null, id: string | undefined): string[] {
  const variant = variantIn(whole, id);
  const switched = whole?.body.blocks?.filter((block) => block.id in (variant?.switches ?? {})) ?? [];
  return variant ? [...overridesOf(variant), ...switched.map((block) => blockField(block.id))] : [];
}

/** From the base to the variant. Restoring one, on the whole persona, makes that part follow the base again. */
export function differencesOf(whole: PersonaDraft, id: string): Change[] {
  const variant = variantIn(whole, id);
  if (!variant) return [];
  const [base, own] = [resolve(whole), resolve(whole, id)];
  const fields = overridesOf(variant).map((path) => ({
    ...fieldChange(path, base, own),
    restore: (present: PersonaDraft) => withVariantChanged(present, id, (old) => withoutOverride(old, path)),
  }));
  const switches = (base.body.blocks ?? [])
    .filter((block) => block.id in (variant.switches ?? {}))
    .map((block) => ({
      key: blockField(block.id),
      label: blockTitle(block),
      before: block.enabled ? "On" : "Off",
      after: variant.switches?.[block.id] ? "On" : "Off",
      restore: (present: PersonaDraft) =>
        withVariantChanged(present, id, (old) => withoutSwitch(old, block.id)),
    }));
  return [...fields, ...switches];
}
