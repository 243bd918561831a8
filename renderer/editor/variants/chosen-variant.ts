import { omit } from "es-toolkit";
import { setPreferences, useShelf } from "../../shelf/shelf-store.ts";

export const chosenVariant = (personaId: string): string | undefined =>
  useShelf.getState().chosenVariants[personaId];

export function chooseVariant(personaId: string, variantId: string | undefined): void {
  if (chosenVariant(personaId) === variantId) return;
  const others = omit(useShelf.getState().chosenVariants, [personaId]);
  setPreferences({ chosenVariants: variantId ? { ...others, [personaId]: variantId } : others });
}
