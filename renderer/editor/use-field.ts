import { debounce, pick } from "es-toolkit";
import { create } from "zustand";
import { type Lens, lensFor } from "../../shared/lenses/platform-fields.ts";
import { type FieldPath, type FieldValue, getField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { afterPaint } from "../ui/after-paint.ts";
import { useDraft } from "./draft-store.ts";
import { shownLens } from "./shown-lens.ts";

const SETTLE_MS = 200;

/** Renders again only when this one field changes. */
export function useField<Path extends FieldPath>(path: Path): FieldValue<Path> | undefined {
  return useDraft(({ draft }) => (draft ? getField(draft.body, path) : undefined));
}

export function useLens(): Lens {
  const lens = useShelf((shelf) => lensFor(shelf.lens));
  return useDraft(({ draft }) => shownLens(lens, draft));
}

function onShow(): { id: string | null; draft: PersonaDraft | null; variant: string | undefined } {
  return pick(useDraft.getState(), ["id", "draft", "variant"]);
}

/**
 * The draft on show as it stood at the last pause in typing, for work that has no place on the typing path.
 * It follows another persona or variant once that is painted.
 */
export const useSettled = create(onShow);

export function useSettledDraft(): PersonaDraft | null {
  return useSettled(({ draft }) => draft);
}

const settle = debounce(() => useSettled.setState(onShow()), SETTLE_MS);

useDraft.subscribe((now, before) => {
  if (now.draft !== before.draft) settle();
  if (now.id !== before.id || now.variant !== before.variant) afterPaint(settle.flush);
});
