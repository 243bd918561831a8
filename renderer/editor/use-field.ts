import { debounce } from "es-toolkit";
import { useEffect, useState } from "react";
import { type Lens, lensFor } from "../../shared/lenses/platform-fields.ts";
import { type FieldPath, type FieldValue, getField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { useDraft } from "./draft-store.ts";

const SETTLE_MS = 200;

/** Renders again only when this one field changes. */
export function useField<Path extends FieldPath>(path: Path): FieldValue<Path> | undefined {
  return useDraft(({ draft }) => (draft ? getField(draft.body, path) : undefined));
}

export function useLens(): Lens {
  return useShelf(({ lens }) => lensFor(lens));
}

/** The draft as it stood at the last pause in typing, for work that has no place on the typing path. */
export function useSettledDraft(): PersonaDraft | null {
  const [settled, setSettled] = useState(() => useDraft.getState().draft);
  useEffect(() => {
    const settle = debounce(() => setSettled(useDraft.getState().draft), SETTLE_MS);
    const unsubscribe = useDraft.subscribe(({ draft }, before) => draft !== before.draft && settle());
    settle();
    return () => {
      unsubscribe();
      settle.cancel();
    };
  }, []);
  return settled;
}
