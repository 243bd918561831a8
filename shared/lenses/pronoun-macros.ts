/** Pronoun macros are translated into an app's own, or spelt out where it has none. */
import type { PersonaBody } from "../persona/persona.ts";
import { pronounFormsOf, pronounSetOf } from "../persona/pronouns.ts";
import {
  EVERY_PRONOUN_MACRO,
  EXTENSION_SPELLINGS,
  type MacroTable,
  type MacroValues,
  replaceMacros,
  SHORT_SPELLINGS,
} from "./macros.ts";

/** What an app gets for this macro. Undefined for one that it knows, or that is no pronoun. */
export function pronounStandIn(spelling: string, known: MacroTable, body: PersonaBody): string | undefined {
  const meaning = EVERY_PRONOUN_MACRO[spelling];
  if (!meaning || known[spelling]) return undefined;
  // The extension is given no forms for a persona without pronouns.
  const spellings = pronounSetOf(body) ? [SHORT_SPELLINGS, EXTENSION_SPELLINGS] : [SHORT_SPELLINGS];
  const words: MacroValues = pronounFormsOf(body);
  return (
    spellings.map((own) => own[meaning]).find((own) => own && known[own.toLowerCase()]) ?? words[meaning]
  );
}

export function fitPronounMacros(text: string, known: MacroTable, body: PersonaBody): string {
  return replaceMacros(text, ({ spelling }) => pronounStandIn(spelling, known, body));
}
