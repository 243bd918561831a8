/** Pronoun macros are translated into an app's own, or spelt out where it has none. */
import { upperFirst } from "es-toolkit";
import type { PersonaBody } from "../persona/persona.ts";
import { pronounFormsOf, pronounSetOf } from "../persona/pronouns.ts";
import {
  EVERY_PRONOUN_MACRO,
  EXTENSION_SPELLINGS,
  type Macro,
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

/** The start of a line, after any list mark or `Label:`, or the end of a sentence; then any opening marks. */
const SENTENCE_START =
  /(?:(?:^|(?<![,;]\s*)\n)[\s\-•#>[]*(?:\d+[.)] +|[\p{L} *]{1,30}:\** +)?|(?:(?<!\.|\b(?:e\.g|i\.e|vs))\.["”’')]*|[!?])[*_]*\s+|, +["“])["“‘'(*_]*$/u;
/** Enough text to tell, so that a long one is not searched from its start for each macro. */
const LOOK_BACK = 80;

/** A macro has no case of its own, so the word in its place gets a capital where it opens a sentence. */
export function casedFor(word: string, text: string, { from }: Pick<Macro, "from">): string {
  const before = from > LOOK_BACK ? `…${text.slice(from - LOOK_BACK, from)}` : text.slice(0, from);
  return SENTENCE_START.test(before) ? upperFirst(word) : word;
}

/** Translates or spells out the pronoun macros that are not `known`, bar those that are to be `kept` as typed. */
export function fitPronounMacros(
  text: string,
  known: MacroTable,
  body: PersonaBody,
  kept?: ReadonlySet<string>,
): string {
  return replaceMacros(text, (macro) => {
    const standIn = kept?.has(macro.spelling) ? undefined : pronounStandIn(macro.spelling, known, body);
    return standIn && casedFor(standIn, text, macro);
  });
}

/** Words for all of them. */
export const spellOutPronouns = (text: string, body: PersonaBody): string => fitPronounMacros(text, {}, body);
