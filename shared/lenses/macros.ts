import type { PronounForms } from "../persona/pronouns.ts";

/** What a macro stands for. `run-time` values exist only inside a chat, so previews leave them as typed. */
export type MacroMeaning = "user" | "char" | keyof PronounForms | "be" | "newline" | "comment" | "run-time";

/** An app's macros, by the spelling that `findMacros` gives. */
export type MacroTable = Readonly<Record<string, MacroMeaning>>;

export interface Macro {
  from: number;
  to: number;
  /** As typed. */
  text: string;
  /** Lower case, with no spaces or arguments: `{{user}}`, `{{roll}}`, `{{//}}`, `<bot>`. */
  spelling: string;
}

const MACRO = /\{\{\s*(\/\/|\/?[a-z_]\w*)[^{}]*\}\}|<(?:user|bot|char)>/gi;

export function findMacros(text: string): Macro[] {
  return Array.from(text.matchAll(MACRO), ({ 0: typed, 1: name, index }) => ({
    from: index,
    to: index + typed.length,
    text: typed,
    spelling: (name ? `{{${name}}}` : typed).toLowerCase(),
  }));
}

export function replaceMacros(text: string, replacement: (macro: Macro) => string | undefined): string {
  let result = "";
  let position = 0;
  for (const macro of findMacros(text)) {
    result += text.slice(position, macro.from) + (replacement(macro) ?? macro.text);
    position = macro.to;
  }
  return result + text.slice(position);
}

export const NAME_MACROS: MacroTable = { "{{user}}": "user", "{{char}}": "char" };
export const ANGLE_NAME_MACROS: MacroTable = { "<user>": "user", "<bot>": "char", "<char>": "char" };

function pronounMacros(form: keyof PronounForms, short: string, long: string): MacroTable {
  return { [`{{${short}}}`]: form, [`{{${long}}}`]: form, [`{{persona${long}}}`]: form };
}

export const PRONOUN_MACROS: MacroTable = {
  ...pronounMacros("subjective", "sub", "subjectivepronoun"),
  ...pronounMacros("objective", "obj", "objectivepronoun"),
  ...pronounMacros("possessive", "poss", "possessivepronoun"),
  ...pronounMacros("reflexive", "ref", "reflexivepronoun"),
  ...pronounMacros("standalone", "poss_p", "possessivepronounstandalone"),
};

/** How each kind of app spells the pronoun macros. Only the extension has a verb. */
export const SHORT_SPELLINGS: MacroValues = {
  subjective: "{{sub}}",
  objective: "{{obj}}",
  possessive: "{{poss}}",
  standalone: "{{poss_p}}",
  reflexive: "{{ref}}",
};
export const EXTENSION_SPELLINGS: MacroValues = {
  subjective: "{{pronounSubjective}}",
  objective: "{{pronounObjective}}",
  possessive: "{{pronounPosDet}}",
  standalone: "{{pronounPosPro}}",
  reflexive: "{{pronounReflexive}}",
  be: "{{pronounVerbBe}}",
};

/** Those of SillyTavern's Pronouns extension. */
export const EXTENSION_MACROS: MacroTable = Object.fromEntries(
  Object.entries(EXTENSION_SPELLINGS).map(([form, macro]) => [macro.toLowerCase(), form as MacroMeaning]),
);
export const EVERY_PRONOUN_MACRO: MacroTable = { ...PRONOUN_MACROS, ...EXTENSION_MACROS };

export function runTimeMacros(names: string): MacroTable {
  return Object.fromEntries(names.split(" ").map((name) => [`{{${name.toLowerCase()}}}`, "run-time"]));
}

export type MacroValues = Partial<Record<MacroMeaning, string>>;

/** Replaces the macros that `table` knows and that have a value; the rest stay as typed. */
export function expandMacros(text: string, table: MacroTable, values: MacroValues): string {
  const known: MacroValues = { newline: "\n", comment: "", ...values };
  return replaceMacros(text, ({ spelling }) => table[spelling] && known[table[spelling]]);
}

/** The macros that an app would send to the model literally, each once. */
export function unknownMacros(text: string, table: MacroTable): string[] {
  const unknown = findMacros(text).filter(({ spelling }) => !table[spelling]);
  return [...new Set(unknown.map((macro) => macro.text))];
}

/** A character speaks of itself as `{{char}}`; a persona is `{{user}}`. Every spelling trades places. */
export function swapCharAndUser(text: string): string {
  return expandMacros(text, { ...NAME_MACROS, ...ANGLE_NAME_MACROS }, { user: "{{char}}", char: "{{user}}" });
}
