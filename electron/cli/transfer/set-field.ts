import { FIELD_PATHS, type FieldPath, getField, setField } from "../../../shared/persona/body-fields.ts";
import { type PersonaBody, personaBody } from "../../../shared/persona/persona.ts";
import { usageError } from "../output.ts";

export type Assignment = (body: PersonaBody) => PersonaBody;

const PRONOUN_FORMS = ["subjective", "objective", "possessive"];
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

/** Parses `FIELD=TEXT`. Empty text clears the field. */
export function parseAssignment(typed: string): Assignment {
  const [, name = "", text] = /^([^=]*)=(.*)$/s.exec(typed) ?? [];
  if (text === undefined) throw usageError(`--set takes FIELD=TEXT, not “${typed}”.`);
  const form = PRONOUN_FORMS.find((known) => keyword(name) === `identity.pronounset.${known}`);
  if (form) {
    const blank = { subjective: "", objective: "", possessive: "" };
    return (body) =>
      setField(body, "identity.pronounSet", {
        ...blank,
        ...getField(body, "identity.pronounSet"),
        [form]: text,
      });
  }
  const path = SETTABLE.find((known) => known.toLowerCase() === keyword(name));
  if (!path) throw usageError(`There is no field “${name}”. The fields are ${SETTABLE.join(", ")}.`);
  if (path === "name" && !text.trim()) throw usageError("A persona's name cannot be empty.");
  const value = text === "" ? undefined : (PARSERS[path]?.(text) ?? text);
  const assign: Assignment = (body) => setField(body, path, value as never);
  const { error } = personaBody.safeParse(assign({ name: "", content: "" }));
  if (error) throw usageError(`“${text}” does not fit ${path}. ${error.issues[0]?.message}.`);
  return assign;
}
