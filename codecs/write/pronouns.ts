/** What an export does to pronoun macros, and how its report says so. */
import { uniq } from "es-toolkit";
import type { Fate } from "../../shared/lenses/fates.ts";
import {
  EVERY_PRONOUN_MACRO,
  EXTENSION_MACROS,
  expandMacros,
  findMacros,
  type MacroTable,
  replaceMacros,
} from "../../shared/lenses/macros.ts";
import { casedFor, fitPronounMacros } from "../../shared/lenses/pronoun-macros.ts";
import type { PersonaBody } from "../../shared/persona/persona.ts";
import { pronounFormsOf } from "../../shared/persona/pronouns.ts";
import type { ExportOptions } from "../../shared/reports/export-plan.ts";

export interface PronounContext {
  body: PersonaBody;
  /** The target's macros. */
  known: MacroTable;
  /** The text as it came from the target's own app. A macro in it goes back there as typed. */
  cameWith: string;
}

/** The app sends it as typed, or does unless an extension is installed. */
function isUnsure(spelling: string, known: MacroTable): boolean {
  const needsExtension = EXTENSION_MACROS[spelling] && !known["{{sub}}"];
  return Boolean(EVERY_PRONOUN_MACRO[spelling] && (!known[spelling] || needsExtension));
}

export function pronounWriter(
  { body, known, cameWith }: PronounContext,
  { spellOutPronouns }: ExportOptions,
): (text: string) => string {
  const own = new Set(findMacros(cameWith).map(({ spelling }) => spelling));
  const fitted = (text: string): string => fitPronounMacros(text, known, body, own);
  if (!spellOutPronouns) return fitted;
  return (typed) => {
    const text = fitted(typed);
    return replaceMacros(text, (macro) =>
      isUnsure(macro.spelling, known)
        ? casedFor(expandMacros(macro.text, EVERY_PRONOUN_MACRO, pronounFormsOf(body)), text, macro)
        : undefined,
    );
  };
}

export function canSpellOut(text: string, context: PronounContext): boolean {
  return findMacros(pronounWriter(context, {})(text)).some(({ spelling }) =>
    isUnsure(spelling, context.known),
  );
}

/** Each thing that `write` does to a macro of this text, once. */
export function pronounFates(text: string, write: (text: string) => string): Fate[] {
  const reasons = findMacros(text).flatMap((macro) => {
    const written = write(macro.text);
    if (written === macro.text) return [];
    if (!findMacros(written).length) return "spelt-out" as const;
    return EXTENSION_MACROS[written.toLowerCase()] ? ("for-extension" as const) : ("translated" as const);
  });
  return uniq(reasons).map((reason) => ({ reason }));
}
