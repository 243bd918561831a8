/** Fields set from text, as a person or a script types it. */

import { z } from "zod";
import { StudioError } from "../studio-error.ts";
import { FIELD_PATHS, type FieldPath, setField } from "./body-fields.ts";
import { type PersonaBody, type PersonaDraft, personaBody } from "./persona.ts";
import { NO_PRONOUNS, PRONOUN_FORMS, pronounSetOf, withPronounSet, withPronouns } from "./pronouns.ts";

export const assignments = z.array(z.object({ field: z.string(), text: z.string() }));
export type Assignment = z.infer<typeof assignments>[number];

const SETTABLE = FIELD_PATHS.filter((path) => path !== "media.portrait");

const listOf = (text: string): string[] => text.split(",").flatMap((item) => item.trim() || []);
const keyword = (text: string): string => text.trim().toLowerCase();

/** Fields that are not plain text, as one would type them. */
const PARSERS: Partial<Record<FieldPath, (text: string) => unknown>> = {
  traits: listOf,
  sectionOrder: (text) => listOf(keyword(text)),
  knowledgeRefs: listOf,
  rating: keyword,
  "chatInjection.position": keyword,
  "chatInjection.role": keyword,
  "chatInjection.depth": (text) => (/^\s*\d+\s*$/.test(text) ? Number(text) : text),
  "presentation.colors": (text) => listOf(text).map((hex) => ({ hex })),
  "identity.pronounSet": (text) =>
    Object.fromEntries(text.split("/").map((form, index) => [PRONOUN_FORMS[index], form.trim()])),
};

const misfit = (message: string): StudioError => new StudioError("usage", message);

function assigned(body: PersonaBody, { field, text }: Assignment): PersonaBody {
  const form = PRONOUN_FORMS.find((known) => keyword(field) === `identity.pronounset.${known}`);
  if (form) return withPronounSet(body, { ...NO_PRONOUNS, ...pronounSetOf(body), [form]: text });
  const path = SETTABLE.find((known) => known.toLowerCase() === keyword(field));
  if (!path) throw misfit(`There is no field “${field}”. The fields are ${SETTABLE.join(", ")}.`);
  if (path === "name" && !text.trim()) throw misfit("A persona's name cannot be empty.");
  const next = setField(body, path, (text === "" ? undefined : (PARSERS[path]?.(text) ?? text)) as never);
  const { error } = personaBody.safeParse(next);
  if (error) throw misfit(`“${text}” does not fit ${path}. ${error.issues[0]?.message}.`);
  if (path === "identity.pronouns") return withPronouns(body, text);
  return path === "identity.pronounSet" ? withPronounSet(body, next.identity?.pronounSet) : next;
}

/** Empty text clears a field. One assignment that does not fit fails them all. */
export function withAssignments(draft: PersonaDraft, all: Assignment[]): PersonaDraft {
  return { ...draft, body: all.reduce(assigned, draft.body) };
}
