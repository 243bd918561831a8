import { upperFirst } from "es-toolkit";
import { freeName } from "../persona/named.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { BASE_NAME } from "../persona/variants.ts";
import { type AssistRequest, TASKS } from "./tasks.ts";

export interface ProposedField {
  field: string;
  title: string;
  /** The whole field, as it was when the model was asked. */
  before: string;
  after: string;
}

export interface ProposedEntry {
  title: string;
  keys: string[];
  content: string;
}

/** Words that really stand in the persona or its lore, as they stand there. */
export interface Quote {
  text: string;
  title: string;
  /** Left out for lore and details. */
  field?: string;
}

export interface Finding {
  kind: "contradiction" | "speaks-for-other";
  quotes: Quote[];
  why: string;
}

export interface Budget {
  limit: number;
  unit: "tokens" | "characters";
  before: number;
  after: number;
}

/** A reply that has passed every check. Nothing of it is stored until it is accepted. */
export interface Proposal {
  fields: ProposedField[];
  entries: ProposedEntry[];
  findings: Finding[];
  budget?: Budget;
  notes: string[];
  /** Why it may be a refusal in disguise. It is not to be saved unread. */
  doubt?: string;
}

/** A reply as far as it has come. */
export interface Progress {
  parts: { title: string; text: string }[];
  isThinking: boolean;
  /** What was wrong with the first try, during the second. */
  retry?: string;
}

export const FINDING_TITLES: Record<Finding["kind"], string> = {
  contradiction: "Contradiction",
  "speaks-for-other": "Speaks for the other character",
};

const LONGEST_NAME = /^.{1,32}(?=\s|$)|^.{1,32}/u;

/** A free name for the variant that a proposal would become. */
export function variantNameFor({ variants = [] }: PersonaDraft, request: AssistRequest): string {
  const { task, instruction = "", language = "" } = request;
  const twist = instruction.replace(/^\s*(the )?same\b[\s,]*(but\b)?/i, "");
  const names: Partial<Record<typeof task, string>> = {
    variant: twist,
    rewrite: twist,
    translate: language,
    shorten: "Short",
    expand: "Long",
    "first-person": "First person",
    "third-person": "Third person",
  };
  const words = LONGEST_NAME.exec(names[task]?.trim() ?? "")?.[0].replace(/[\s.,;:]+$/, "");
  const fallback = TASKS[task].kind === "draft" ? "Draft" : "Rewritten";
  return freeName(upperFirst(words || fallback), [BASE_NAME, ...variants.map(({ name }) => name)]);
}
