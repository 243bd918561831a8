/** A budget is judged by our own count. The model, which cannot count, is given a length to aim at. */
import {
  countedAfter,
  defaultBudget,
  type Plan,
  slotText,
  type Written,
} from "../../../shared/assist/plan.ts";
import type { Budget } from "../../../shared/assist/proposal.ts";
import { badReply } from "../../../shared/assist/read-fields.ts";
import { formatNumber } from "../../../shared/library/wording.ts";
import { isWord, tokensOf } from "../../../shared/merge/tokens.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { tokensIn } from "../../../shared/token-count.ts";

/** How much of the room the model is asked to fill, on the first try and on the second. */
const AIM = { first: 0.85, second: 0.6 };

const inWords = (size: number, unit: Budget["unit"]): string => `${formatNumber(size)} ${unit}`;

function sizeOf(plan: Plan, written: Written): number {
  const text = countedAfter(plan, written);
  return plan.request.unit === "characters" ? text.length : tokensIn(text);
}

/** What is left with a letter in each slot: labels, details and shared blocks. */
const floorOf = (plan: Plan): number =>
  sizeOf(plan, Object.fromEntries(plan.slots.map(({ field, text }) => [field, text && "x"])));

export function budgetFor(plan: Plan): Budget | undefined {
  const { task, budget, unit = "tokens" } = plan.request;
  if (task !== "shorten" && budget === undefined) return undefined;
  const [before, floor] = [sizeOf(plan, {}), floorOf(plan)];
  if (budget !== undefined && budget < before && budget <= floor) {
    throw new StudioError(
      "invalid-input",
      `No text can meet ${inWords(budget, unit)}: the labels, details and shared blocks alone take ${floor}.`,
    );
  }
  return { limit: budget ?? floor + defaultBudget(before - floor), unit, before, after: before };
}

/** How much of the text itself the budget has room for, up to all of it. */
export function shareToKeep(plan: Plan, { limit, before }: Budget): number {
  const floor = floorOf(plan);
  return before > limit ? (limit - floor) / (before - floor) : 1;
}

export function lengthOrder(plan: Plan, { limit, unit, before }: Budget, isRetry: boolean): string {
  const [text, floor] = [slotText(plan.slots), floorOf(plan)];
  const room = Math.max(1, limit - floor) * (isRetry ? AIM.second : AIM.first);
  const scale = before > floor ? text.length / (before - floor) : unit === "tokens" ? 4 : 1;
  const characters = Math.ceil(room * scale);
  const words = Math.ceil(characters / (text.length / (tokensOf(text).filter(isWord).length || 1) || 6));
  return `All parts together must be under ${words} words (${characters} characters).`;
}

export function checkBudget(plan: Plan, budget: Budget, written: Written): Budget {
  const after = sizeOf(plan, written);
  if (after > budget.limit)
    throw badReply(
      `The reply came to ${inWords(after, budget.unit)}, over the budget of ${formatNumber(budget.limit)}.`,
    );
  return { ...budget, after };
}
