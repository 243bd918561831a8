/** What a model can be asked to do with a persona's text. */
import { z } from "zod";
import { site } from "../lenses/site.ts";

export interface Task {
  label: string;
  /** One line for the menu and for `--help`. */
  summary: string;
  /** `draft` writes fields afresh, `edit` changes those that have text, and `read` changes none. */
  kind: "draft" | "edit" | "read";
  /** It cannot work on one field or passage alone. */
  isWhole?: boolean;
  /** Words may move from one field to another, so the fields are checked as one text. */
  movesText?: boolean;
  /** A field that the reply leaves out would be a job half done. */
  needsEveryField?: boolean;
}

const TABLE = {
  draft: { label: "Draft from a few words", summary: "Give the idea, and get a first draft", kind: "draft" },
  interview: { label: "Draft from an interview", summary: "Answer five short questions", kind: "draft" },
  board: { label: "Draft from the board", summary: "Start from the persona's pictures", kind: "draft" },
  rewrite: { label: "Rewrite", summary: "Say what should be different", kind: "edit" },
  expand: { label: "Expand", summary: "Add detail, and keep every fact", kind: "edit" },
  shorten: {
    label: "Shorten",
    summary: "Fit a budget of tokens or characters",
    kind: "edit",
    movesText: true,
  },
  "third-person": {
    label: "To third person",
    summary: "“I am” becomes “{{user}} is”",
    kind: "edit",
    needsEveryField: true,
  },
  "first-person": {
    label: "To first person",
    summary: "“{{user}} is” becomes “I am”",
    kind: "edit",
    needsEveryField: true,
  },
  translate: {
    label: "Translate",
    summary: "Into any language, with macros and the name kept",
    kind: "edit",
    needsEveryField: true,
  },
  sort: {
    label: "Sort into sections",
    summary: "Move loose text to where it belongs",
    kind: "edit",
    isWhole: true,
    movesText: true,
  },
  "from-character": {
    label: "Turn a character into a persona",
    summary: "Keep who they are, and drop the orders to the model",
    kind: "edit",
    isWhole: true,
    movesText: true,
    needsEveryField: true,
  },
  variant: {
    label: "Make a variant",
    summary: "The same person, somewhere or somehow else",
    kind: "edit",
    isWhole: true,
    movesText: true,
  },
  lore: { label: "Propose lore", summary: "Entries for the people and places in the text", kind: "read" },
  critique: {
    label: "Critique",
    summary: "Find contradictions, and text that speaks for the other character",
    kind: "read",
  },
} as const satisfies Record<string, Task>;

export type TaskName = keyof typeof TABLE;
export const TASKS: Record<TaskName, Task> = TABLE;
export const TASK_NAMES = Object.keys(TABLE) as TaskName[];

export const INTERVIEW = [
  "Who are they, in one sentence?",
  "What would a stranger notice first?",
  "How do they treat people, and what do they hide?",
  "What habit would a friend tease them about?",
  "What happened that made them this way?",
] as const;

export const assistRequest = z.object({
  task: z.enum(TASK_NAMES),
  field: z.string().optional().describe("One field, or a block by its label. Without it, the whole persona"),
  passage: z
    .object({ text: z.string(), at: z.number().default(0) })
    .optional()
    .describe("Only these words of the field. Where they stand twice, those nearest to `at`"),
  instruction: z.string().optional(),
  answers: z.array(z.string()).max(INTERVIEW.length).optional(),
  language: z.string().optional(),
  budget: z.number().int().positive().optional(),
  unit: site.shape.unit.optional(),
  paste: site.pick({ layout: true, macros: true }).optional().describe("Counts the text as a site gets it"),
});
export type AssistRequest = z.infer<typeof assistRequest>;

/** What the user still has to say before the task can start. */
export function missingInput({ task, instruction, answers, language }: AssistRequest): string | undefined {
  const isInstructed = Boolean(instruction?.trim());
  if (task === "draft" && !isInstructed) return "A draft needs a few words to start from.";
  if (task === "variant" && !isInstructed)
    return "A variant needs an instruction, such as “the same, in space”.";
  if (task === "translate" && !language?.trim()) return "A translation needs a language.";
  if (task === "interview" && !answers?.some((answer) => answer.trim()))
    return "An interview needs at least one answer.";
  return undefined;
}
