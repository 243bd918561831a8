/** From a reply to a proposal, or to the reason that it is none. */
import { textAt } from "../../../shared/assist/fields.ts";
import { fieldTexts, type Plan, slotText } from "../../../shared/assist/plan.ts";
import type { Budget, Proposal } from "../../../shared/assist/proposal.ts";
import { readEntries } from "../../../shared/assist/read-entries.ts";
import { badReply, readFields } from "../../../shared/assist/read-fields.ts";
import { readFindings } from "../../../shared/assist/read-findings.ts";
import type { Reading } from "../../../shared/assist/reply-format.ts";
import { checkSurvival, inventedMacros } from "../../../shared/assist/survival.ts";
import { countOf } from "../../../shared/library/wording.ts";
import { type LorebookEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { checkBudget } from "./budget.ts";
import { doubtAbout, doubtAboutLore } from "./doubt.ts";
import { quotable } from "./material.ts";
import { repeatsOrders } from "./orders.ts";

export const NOTHING: Proposal = { fields: [], entries: [], findings: [], notes: [] };

export function judge(
  plan: Plan,
  reading: Reading,
  { lore, budget }: { lore: LorebookEntry[]; budget?: Budget },
): Proposal {
  if (plan.request.task === "critique") {
    const { findings, dropped } = readFindings(reading, quotable(plan, lore));
    const note = `Left out ${countOf(dropped, "finding")} whose quote is not in the text.`;
    return { ...NOTHING, findings, notes: dropped ? [note] : [] };
  }
  if (plan.request.task === "lore") {
    const entries = readEntries(reading, lore.map(titleOf));
    const fault = inventedMacros(plan, entries.map(({ content }) => content).join("\n"));
    if (fault) throw badReply(fault);
    return { ...NOTHING, entries, doubt: doubtAboutLore(plan, entries) };
  }
  const written = readFields(plan, reading);
  if (repeatsOrders(plan, slotText(plan.slots, written))) throw badReply("The reply repeated the task.");
  const { fault, note } = checkSurvival(plan, written);
  if (fault) throw badReply(fault);
  const texts = fieldTexts(plan, written);
  const fields = plan.slots.flatMap(({ field, title }) => {
    const [before = "", after] = [textAt(plan.draft.body, field), texts[field]];
    return after === undefined || after === before ? [] : { field, title, before, after };
  });
  return {
    ...NOTHING,
    fields,
    budget: budget && checkBudget(plan, budget, written),
    notes: note ? [note] : [],
    doubt: doubtAbout(plan, written, budget),
  };
}
