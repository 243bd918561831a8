/** What the model reads. The brief is never part of it. */
import { isOneLine } from "../../../shared/assist/fields.ts";
import { type Plan, withPlainLineEnds } from "../../../shared/assist/plan.ts";
import type { Quote } from "../../../shared/assist/proposal.ts";
import type { Part } from "../../../shared/assist/reply-format.ts";
import { INTERVIEW } from "../../../shared/assist/tasks.ts";
import { type LorebookEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { isFilled } from "../../../shared/persona/body-fields.ts";
import { isDetailPart, joinParagraphs, joinParts, textParts } from "../../../shared/persona/injected-text.ts";
import { identityFacts } from "../build-request.ts";

function factsOf({ draft }: Plan): string {
  const { name, traits = [] } = draft.body;
  const lines = [
    isFilled(name) && `Name: ${name}`,
    ...identityFacts(draft),
    traits.length && `Traits: ${traits.join(", ")}`,
  ];
  return lines.filter(Boolean).join("\n");
}

const filled = (parts: Part[]): Part[] =>
  parts.filter(({ text }) => isFilled(text)).map(({ tag, text }) => ({ tag, text: withPlainLineEnds(text) }));

/** Without this the task cannot be done. */
export function neededParts(plan: Plan): Part[] {
  const { task, answers = [] } = plan.request;
  const asked = INTERVIEW.map((question, index) =>
    isFilled(answers[index]) ? `${question}\n${answers[index]}` : undefined,
  );
  return filled([
    { tag: "facts", text: factsOf(plan) },
    { tag: "interview", text: task === "interview" ? joinParagraphs(...asked) : "" },
    ...plan.slots,
  ]);
}

/** The rest of the persona, so that one field is written in keeping with it. */
export function backgroundParts({ draft, request, slots }: Plan): Part[] {
  const others = textParts(draft).filter(
    (part) => !isDetailPart(part) && (request.passage || !slots.some(({ field }) => field === part.field)),
  );
  return filled([{ tag: "background", text: joinParts(others) }]);
}

export const loreParts = (lore: LorebookEntry[]): Part[] =>
  filled(lore.map((entry) => ({ tag: "lore", text: `${titleOf(entry)}: ${entry.content}` })));

/** Everything that a critique may quote. */
export function quotable(plan: Plan, lore: LorebookEntry[]): Quote[] {
  const parts = textParts(plan.draft).filter((part) => !isDetailPart(part) && !isOneLine(part.field));
  return [
    ...[...plan.slots, ...parts].map(({ field, title, text }) => ({ field, title, text })),
    { title: "Details", text: factsOf(plan) },
    ...lore.map((entry) => ({ title: `Lore: ${titleOf(entry)}`, text: entry.content })),
  ];
}
