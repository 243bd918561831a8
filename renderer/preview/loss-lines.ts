import { groupBy, uniq } from "es-toolkit";
import { listed, predicateOf } from "../../shared/lenses/fates.ts";
import type { Loss } from "../../shared/lenses/losses.ts";
import { DETAIL_FIELDS } from "../../shared/persona/injected-text.ts";

export interface LossLine {
  /** The fields that the sentence starts with. */
  subject: string;
  predicate: string;
}

/** Fields that share a fate share a sentence. */
export function lossLines(losses: Loss[]): LossLine[] {
  return Object.values(groupBy(losses, ({ fate }) => JSON.stringify(fate))).map((alike) => ({
    subject: listed(uniq(alike.map(({ label }) => label))),
    predicate: predicateOf(
      (alike[0] as Loss).fate,
      alike.map(({ field }) => field),
    ),
  }));
}

/** Whether something stays behind that the details switch would put into the text. */
export function losesDetails(losses: Loss[]): boolean {
  return losses.some(
    ({ kind, field, fate }) =>
      (kind === "dropped" || fate.reason === "to-extension") && DETAIL_FIELDS.some((path) => path === field),
  );
}
