/** What has to come through a task unchanged: the macros, the name and, when text is only moved, its words. */
import { difference, escapeRegExp, uniq } from "es-toolkit";
import { listed } from "../lenses/fates.ts";
import { EVERY_PRONOUN_MACRO, findMacros, type Macro } from "../lenses/macros.ts";
import { isWord, tokensOf } from "../merge/tokens.ts";
import { injectedText } from "../persona/injected-text.ts";
import { matcher } from "../writing/find-text.ts";
import { type Plan, slotText, type Written } from "./plan.ts";
import { TASKS, type TaskName } from "./tasks.ts";

/** Sorting may drop labels and joining words, and no more. */
const SORTED_SHARE = 0.85;
const SENTENCE = { fewest: 4, share: 0.6 };

/** These tasks keep the writer's words, so a reply that has almost none of them is about something else. */
const KEEPS_WORDS = {
  tasks: ["shorten", "expand", "first-person", "third-person", "from-character"],
  fewest: 8,
  share: 0.2,
};

/** The other tasks may rightly find nothing to do. */
const MUST_CHANGE: TaskName[] = ["expand", "translate", "variant"];

/** A macro, or one that has lost a brace. */
const BRACED = /\{\{[^{}]*\}\}|\{\{?(?:user|char)\}\}?/gi;

const keyOf = ({ text }: Macro): string => text.toLowerCase().replace(/\s/g, "");
const isUser = ({ spelling }: Macro): boolean => spelling === "{{user}}" || spelling === "<user>";
const isPronoun = ({ spelling }: Macro): boolean => spelling in EVERY_PRONOUN_MACRO;

const wordsOf = (text: string): string[] =>
  uniq(tokensOf(text.toLowerCase().replaceAll(":", " ")).filter(isWord));

/** How many of the words of `text` stand in `other` too, from 0 to 1. */
function shareKept(text: string, other: string): number {
  const words = wordsOf(text);
  return words.length ? 1 - difference(words, wordsOf(other)).length / words.length : 0;
}

/** In a long text, one sentence is too small a share of the words to be missed. */
const dropsSentence = (text: string, other: string): boolean =>
  text
    .split(/[.!?。！？\n]/)
    .some(
      (sentence) =>
        wordsOf(sentence).length >= SENTENCE.fewest && shareKept(sentence, other) < SENTENCE.share,
    );

/** How much of the shorter text stands in the longer. */
export const likeness = (one: string, other: string): number =>
  Math.max(shareKept(one, other), shareKept(other, one));

/** The parts of the name that the text uses. */
export function namesIn(text: string, name: string): string[] {
  const parts = name
    .split(/[\s,"“”()]+/)
    .filter((part) => isWord(part) && !/^(the|of|an?|de|von|van)$/i.test(part));
  return parts.filter((find) => matcher({ find, matchCase: true, wholeWord: true })(text).length > 0);
}

function mayGo(task: TaskName, macro: Macro): boolean {
  if (task === "first-person") return isUser(macro) || isPronoun(macro);
  // A character's scenario and orders go, and with them whatever only they used.
  return task === "from-character" && !isUser(macro);
}

/** A translation may decline the name, and any text may give it an "s". */
function keepsName(names: string[], before: string, after: string, mayDecline: boolean): boolean {
  const patterns = names.map((part) => escapeRegExp(part) + (mayDecline ? "" : "(?=s?(?![a-z]))"));
  const isGone = patterns.map((pattern) => !new RegExp(pattern).test(after));
  if (!isGone.includes(true)) return true;
  if (!isGone.includes(false)) return false;
  // A part may go, but not make way for another: Wren Halloway is not Wren Holloway.
  const fullNames = new RegExp(String.raw`(?<=(?:${patterns.join("|")}) )\p{Lu}\p{Ll}+`, "gu");
  return mayDecline || (after.match(fullNames) ?? []).every((word) => before.includes(word));
}

function lostBetween({ request: { task }, draft }: Plan, before: string, after: string): string[] {
  const kept = findMacros(after);
  const macros = findMacros(before).filter(
    (macro) => !mayGo(task, macro) && !kept.some((other) => keyOf(other) === keyOf(macro)),
  );
  const names = namesIn(before, draft.body.name);
  const becomesMacro = (task === "third-person" || task === "from-character") && kept.some(isUser);
  const isNameKept =
    task === "first-person" || becomesMacro || keepsName(names, before, after, task === "translate");
  return [...macros.map(({ text }) => text), ...(isNameKept ? [] : [names.join(" ")])];
}

/** Macros that neither the persona nor the instruction has. An app would send them to its model as typed. */
export function inventedMacros({ draft, request, slots }: Plan, text: string): string | undefined {
  const own = `{{user}} {{char}} ${slotText(slots)} ${injectedText(draft)} ${request.instruction ?? ""}`;
  const known = findMacros(own).map(keyOf);
  const typedByWriter: string[] = own.match(BRACED) ?? [];
  const invented = (text.match(BRACED) ?? []).filter((typed) => {
    const [macro] = findMacros(typed);
    return !typedByWriter.includes(typed) && !(macro && known.includes(keyOf(macro)));
  });
  return invented.length ? `The reply made up ${listed(uniq(invented))}.` : undefined;
}

/** A `fault` fails the reply. A `note` is a loss that the user may have meant. */
export function checkSurvival(plan: Plan, written: Written): { fault?: string; note?: string } {
  const { task, instruction = "" } = plan.request;
  const { kind, movesText } = TASKS[task];
  const groups = movesText || kind === "draft" ? [plan.slots] : plan.slots.map((slot) => [slot]);
  const lost = groups.flatMap((slots) => lostBetween(plan, slotText(slots), slotText(slots, written)));
  // A draft replaces what there was, and an instruction that names something may be to take it out.
  const isMeant = (item: string): boolean =>
    kind === "draft" ||
    (task === "rewrite" &&
      [item, ...namesIn(item, plan.draft.body.name)].some((words) => instruction.includes(words)));
  const unmeant = lost.filter((item) => !isMeant(item));
  const [before, after] = [slotText(plan.slots), slotText(plan.slots, written)];
  if (unmeant.length) return { fault: `The reply lost ${listed(uniq(unmeant))}.` };
  if (after === before && MUST_CHANGE.includes(task)) return { fault: "The reply is the same as the text." };
  if (task === "expand" && after.length < before.length)
    return { fault: "The reply is shorter than the text." };
  const { tasks, fewest, share } = KEEPS_WORDS;
  if (tasks.includes(task) && wordsOf(before).length >= fewest && likeness(before, after) < share)
    return { fault: "The reply has almost nothing in common with the text." };
  if (task === "sort" && (shareKept(before, after) < SORTED_SHARE || dropsSentence(before, after)))
    return { fault: "The reply dropped or reworded text that it should only have moved." };
  return {
    fault: inventedMacros(plan, after),
    note: lost.length ? `The new text no longer has ${listed(uniq(lost))}.` : undefined,
  };
}
