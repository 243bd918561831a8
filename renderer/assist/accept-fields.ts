import { withAccepted } from "../../shared/assist/accept.ts";
import { type ProposedField, variantNameFor } from "../../shared/assist/proposal.ts";
import { acceptedTexts, reviewOf } from "../../shared/assist/review.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { editWhole, useDraft } from "../editor/draft-store.ts";
import { offerToUndoEdit } from "../editor/offer-undo.ts";
import { showChange } from "../editor/show-change.ts";
import { showVariant } from "../editor/variants/variant-actions.ts";
import { finishRun, type Run } from "./run-store.ts";

/** One undo step. The changes are placed afresh, as the text may have been typed in since they were drawn. */
export function acceptFields(id: string, run: Run, fields: ProposedField[], asVariant: boolean): void {
  const { request, variant, declined } = run;
  const { id: openId, whole } = useDraft.getState();
  if (openId !== id || !whole) return;
  const before = resolve(whole, variant);
  const texts = acceptedTexts(reviewOf(fields, before.body), declined);
  if (!Object.keys(texts).length) return;
  const newVariant = asVariant
    ? { id: crypto.randomUUID(), name: variantNameFor(whole, request) }
    : undefined;
  editWhole((present) => withAccepted(present, texts, { variant, newVariant }));
  finishRun(id);
  showVariant(newVariant?.id ?? variant);
  showChange(before, useDraft.getState().draft ?? before);
  offerToUndoEdit(newVariant ? `Added the variant “${newVariant.name}”.` : "Accepted the changes.");
}
