/**
 * A refusal in any language, or a reply that obeyed an order in the text, shows in its length or in having none of the
 * writer's words. So does a bold rewrite, which is why this warns and does not turn the reply down.
 */
import { uniq } from "es-toolkit";
import { isOneLine } from "../../../shared/assist/fields.ts";
import { type Plan, type Slot, slotText, type Written } from "../../../shared/assist/plan.ts";
import type { Budget, ProposedEntry } from "../../../shared/assist/proposal.ts";
import { namesIn } from "../../../shared/assist/survival.ts";
import { TASKS, type TaskName } from "../../../shared/assist/tasks.ts";
import { findMacros } from "../../../shared/lenses/macros.ts";
import { isWord, tokensOf } from "../../../shared/merge/tokens.ts";
import { tokensIn } from "../../../shared/token-count.ts";
import { shareToKeep } from "./budget.ts";

const LEAST_LENGTH = 0.3;
/** A change of person keeps every sentence. Most of a character's text may be greetings and orders. */
const LEAST_BY_TASK: Partial<Record<TaskName, number>> = {
  "first-person": 0.6,
  "third-person": 0.6,
  "from-character": 0.1,
};
/** A translation keeps its length, give or take what a script costs in tokens. */
const TRANSLATED = { least: 0.5, most: 3, slack: 4 };
const LEAST_IN_COMMON = 0.2;
/** Short words and kana stand in any text of their language. */
const FILLER = /^(?:[\p{sc=Latin}\p{sc=Cyrillic}]{1,4}|\p{sc=Hiragana})$/u;

const warning = (finding: string): string => `${finding}, so the model may not have done the task.`;

function drawsOn(text: string, source: string): boolean {
  const words = uniq(tokensOf(text.toLowerCase()).filter((token) => isWord(token) && !FILLER.test(token)));
  const known = source.toLowerCase();
  return words.filter((word) => known.includes(word)).length >= words.length * LEAST_IN_COMMON;
}

function findingOn(
  plan: Plan,
  slots: Slot[],
  written: Written,
  budget: Budget | undefined,
): string | undefined {
  const { task, instruction = "", answers = [] } = plan.request;
  const [before, after] = [slotText(slots), slotText(slots, written)];
  const subject = slots.length === 1 ? `The reply for ${slots[0]?.title}` : "The reply";
  const [had, has] = [tokensIn(before), tokensIn(after)];
  const due = had * (budget ? shareToKeep(plan, budget) : 1);
  if (task === "translate") {
    const { least, most, slack } = TRANSLATED;
    if (has < due * least) return `${subject} is far shorter than your text`;
    return has > had * most + slack ? `${subject} is far longer than your text` : undefined;
  }
  if (TASKS[task].kind === "edit" && has < due * (LEAST_BY_TASK[task] ?? LEAST_LENGTH))
    return `${subject} is far shorter than your text`;
  const isAboutPersona =
    findMacros(after).length > 0 ||
    namesIn(after, plan.draft.body.name).length > 0 ||
    // A refusal is one text, however many parts repeat it.
    uniq(slots.map(({ field }) => written[field])).length > 1 ||
    drawsOn(after, [before, instruction, ...answers].join("\n"));
  return isAboutPersona ? undefined : `${subject} has almost none of your words`;
}

export function doubtAbout(plan: Plan, written: Written, budget?: Budget): string | undefined {
  const { task } = plan.request;
  const changed = plan.slots.filter(({ field, text }) => (written[field] ?? text) !== text);
  const prose = changed.filter(({ field }) => !isOneLine(field));
  const slots = prose.length ? prose : changed;
  const groups =
    TASKS[task].movesText || TASKS[task].kind === "draft" ? [slots] : slots.map((slot) => [slot]);
  const finding = groups.map((group) => findingOn(plan, group, written, budget)).find(Boolean);
  return finding && warning(finding);
}

export function doubtAboutLore({ slots }: Plan, [only, ...others]: ProposedEntry[]): string | undefined {
  if (!only || others.length) return undefined;
  const text = slotText(slots).toLowerCase();
  const isMentioned = [only.title, ...only.keys].some((key) => text.includes(key.toLowerCase()));
  return isMentioned || drawsOn(only.content, text)
    ? undefined
    : warning("The one entry has almost none of your words");
}
