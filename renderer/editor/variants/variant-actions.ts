import { create } from "zustand";
import { freeName } from "../../../shared/persona/named.ts";
import {
  withoutVariant,
  withVariantAdded,
  withVariantChanged,
  withVariants,
} from "../../../shared/persona/variants.ts";
import { undoably } from "../../actions/undoably.ts";
import { invoke } from "../../bridge.ts";
import { showTab } from "../../layout/layout-store.ts";
import { toast } from "../../ui/toast.ts";
import { editWhole, goToPersona, useDraft } from "../draft-store.ts";
import { leaveField } from "../field-focus.ts";
import { offerToUndoEdit } from "../offer-undo.ts";
import { chooseVariant } from "./chosen-variant.ts";
import { variantIn } from "./differences.ts";

type VariantDialog = "new" | "rename" | "reorder" | "compare" | "split";

export const useVariantDialog = create<{ kind?: VariantDialog }>(() => ({}));

export function showVariantDialog(kind: VariantDialog | undefined): void {
  useVariantDialog.setState({ kind });
}

/** Without an id, shows the base. */
export function showVariant(variantId: string | undefined): void {
  const { id } = useDraft.getState();
  // A half-typed chip or word belongs to the variant that it was typed in.
  const box = leaveField();
  if (id) chooseVariant(id, variantId);
  box?.focus({ preventScroll: true });
}

export function stepVariant(by: number): void {
  const { whole, variant } = useDraft.getState();
  const ids = [undefined, ...(whole?.variants ?? []).map(({ id }) => id)];
  showVariant(ids.at((ids.indexOf(variant) + by) % ids.length));
}

export function addVariant(name: string): void {
  const id = crypto.randomUUID();
  editWhole((whole) => withVariantAdded(whole, id, name));
  showTab("persona");
  showVariant(id);
}

export function renameVariant(id: string, name: string): void {
  editWhole((whole) => withVariantChanged(whole, id, (variant) => ({ ...variant, name })));
}

export function duplicateVariant(id: string): void {
  const copyId = crypto.randomUUID();
  editWhole((whole) => {
    const { variants = [] } = whole;
    const names = variants.map(({ name }) => name);
    return withVariants(
      whole,
      variants.flatMap((variant) =>
        variant.id === id
          ? [variant, { ...variant, id: copyId, name: freeName(variant.name, names) }]
          : variant,
      ),
    );
  });
  showVariant(copyId);
}

export function reorderVariants(ids: string[]): void {
  editWhole((whole) =>
    withVariants(
      whole,
      (whole.variants ?? []).toSorted((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id)),
    ),
  );
}

export function deleteVariant(id: string): void {
  const name = variantIn(useDraft.getState().whole, id)?.name;
  editWhole((whole) => withoutVariant(whole, id));
  offerToUndoEdit(`Deleted the variant “${name}”.`);
}

export async function splitOffVariant(personaId: string, id: string): Promise<void> {
  const name = variantIn(useDraft.getState().whole, id)?.name;
  showVariant(undefined);
  const run = (): Promise<string> => invoke("variants.split", { id: personaId, variant: id });
  goToPersona(await undoably({ name: "the split", ids: [personaId], run, made: (newId) => [newId] }));
  toast(`“${name}” is a persona of its own, and you are editing it.`);
}
