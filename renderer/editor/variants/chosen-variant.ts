import { create } from "zustand";

/** By persona, the id of the variant that was last on show. */
export const useChosenVariants = create<Record<string, string | undefined>>(() => ({}));

export function chooseVariant(personaId: string, variantId: string | undefined): void {
  useChosenVariants.setState({ [personaId]: variantId });
}
