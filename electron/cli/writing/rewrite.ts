import { randomUUID } from "node:crypto";
import { FINDING_TITLES, type Proposal, variantNameFor } from "../../../shared/assist/proposal.ts";
import { type AssistRequest, INTERVIEW, TASK_NAMES, TASKS } from "../../../shared/assist/tasks.ts";
import { findVariant, nameProblem, resolve } from "../../../shared/persona/variants.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { acceptLore, acceptWriting, proposeWriting } from "../../use-cases/assist.ts";
import { resolveLorebookId } from "../../use-cases/lorebooks.ts";
import { readPersona, resolveId } from "../../use-cases/personas.ts";
import { type JsonFlag, printNote, printResult, reportFailure, usageError } from "../output.ts";
import { exitOnSignals, withStudio } from "../with-studio.ts";

export interface RewriteFlags
  extends JsonFlag,
    Pick<AssistRequest, "field" | "instruction" | "language" | "budget" | "unit"> {
  task: string;
  passage?: string;
  answer?: string[];
  variant?: string;
  apply?: boolean;
  force?: boolean;
  asVariant?: string;
  lorebook?: string;
}

function requestFrom(flags: RewriteFlags): AssistRequest {
  const { field, passage, instruction, answer: answers, language, budget, unit } = flags;
  const task = TASK_NAMES.find((name) => name === flags.task.trim().toLowerCase());
  if (!task) throw usageError(`There is no task “${flags.task}”. The tasks are ${TASK_NAMES.join(", ")}.`);
  if (task === "interview" && (!answers || answers.length > INTERVIEW.length))
    throw usageError(`Give one --answer for each of these, or "" to skip one:\n  ${INTERVIEW.join("\n  ")}`);
  if (flags.asVariant !== undefined && TASKS[task].kind === "read")
    throw usageError(`The task ${task} changes no text, so it takes no --as-variant.`);
  return {
    task,
    field,
    instruction,
    answers,
    language,
    budget,
    unit,
    passage: passage === undefined ? undefined : { text: passage, at: 0 },
  };
}

const headed = (title: string, text: string): string => `${title}\n${text.replace(/^(?=.)/gm, "    ")}`;

function inWords({ fields, entries, findings }: Proposal): string {
  return [
    ...fields.map(({ title, after }) => headed(title, after || "(empty)")),
    ...entries.map(({ title, keys, content }) => headed(`${title} (${keys.join(", ")})`, content)),
    ...findings.map(({ kind, quotes, why }) =>
      headed(
        FINDING_TITLES[kind],
        [...quotes.map(({ title, text }) => `${title}: “${text}”`), why].join("\n"),
      ),
    ),
  ].join("\n");
}

export function rewrite(typed: string, flags: RewriteFlags): Promise<void> {
  const request = requestFrom(flags);
  exitOnSignals();
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    const whole = await readPersona(studio, { id });
    // Everything that could stop the saving is checked before the model is paid for.
    const variant = flags.variant === undefined ? undefined : findVariant(whole, flags.variant).id;
    const asVariant =
      flags.asVariant ?? (request.task === "variant" ? variantNameFor(whole, request) : undefined);
    const problem = asVariant !== undefined && nameProblem(whole, asVariant);
    if (problem) throw usageError(problem);
    const named = flags.lorebook === undefined ? undefined : await resolveLorebookId(studio, flags.lorebook);

    const proposal = await proposeWriting(studio, {
      job: randomUUID(),
      id,
      draft: resolve(whole, variant),
      request,
    });
    const { fields, entries, findings, budget, notes, doubt } = proposal;
    let saved: { variant?: string; lorebook?: string } | undefined;
    try {
      if (flags.apply && doubt && !flags.force)
        throw new StudioError("bad-reply", `${doubt} Nothing was saved. Add --force to save such a result.`);
      if (flags.apply && fields.length) {
        await acceptWriting(studio, { id, variant, fields, asVariant });
        saved = { variant: asVariant };
      } else if (flags.apply && entries.length)
        saved = { lorebook: await acceptLore(studio, { id, variant, entries, lorebook: named }) };
    } catch (error) {
      // The proposal is still printed, so that it is not lost.
      reportFailure(error);
    }

    const texts = Object.fromEntries(fields.map(({ field, after }) => [field, after]));
    const result = {
      id,
      task: request.task,
      fields: texts,
      entries,
      findings,
      budget,
      notes,
      doubt,
      applied: Boolean(saved),
      ...saved,
    };
    printResult(flags, result, () => inWords(proposal));
    if (flags.json) return;
    for (const note of notes) printNote(`note: ${note}`);
    if (doubt && (saved || !flags.apply)) printNote(`warning: ${doubt}`);
    if (budget)
      printNote(`${budget.after} ${budget.unit}, from ${budget.before}; the budget is ${budget.limit}.`);
    if (saved) printNote(saved.variant ? `Saved as the variant “${saved.variant}”.` : "Saved.");
    else if (!inWords(proposal))
      printNote(request.task === "critique" ? "The model found no fault." : "There is nothing to change.");
    else if (!flags.apply && !findings.length)
      printNote("Nothing was changed. Add --apply to ask again and save the result.");
  });
}
