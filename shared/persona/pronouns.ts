import type { PersonaBody, PronounSet } from "./persona.ts";

export interface PronounForms extends PronounSet {
  reflexive: string;
  standalone: string;
}

export interface PronounPreset extends PronounForms {
  label: string;
}

function preset(forms: string): PronounPreset {
  const [subjective = "", objective = "", possessive = "", reflexive = "", standalone = ""] =
    forms.split("/");
  const label = `${subjective}/${objective === subjective ? possessive : objective}`;
  return { label, subjective, objective, possessive, reflexive, standalone };
}

export const NEUTRAL_PRONOUNS = preset("they/them/their/themselves/theirs");

export const PRONOUN_PRESETS: readonly PronounPreset[] = [
  preset("she/her/her/herself/hers"),
  preset("he/him/his/himself/his"),
  NEUTRAL_PRONOUNS,
  preset("it/it/its/itself/its"),
  preset("xe/xem/xyr/xemself/xyrs"),
  preset("ze/zir/zir/zirself/zirs"),
];

function presetFor(subjective: string): PronounPreset | undefined {
  return PRONOUN_PRESETS.find((known) => known.subjective === subjective.trim().toLowerCase());
}

export function formatPronounSet({ subjective, objective, possessive }: PronounSet): string {
  return [subjective, objective, possessive].filter(Boolean).join("/");
}

/** The pronouns as a reader gets them. */
export function shownPronouns({ identity }: PersonaBody): string | undefined {
  const { pronouns, pronounSet } = identity ?? {};
  return pronouns?.trim() ? pronouns : pronounSet && formatPronounSet(pronounSet);
}

/** The persona's own set, or else the one that its displayed pronouns name beyond doubt. */
export function pronounSetOf({ identity }: PersonaBody): PronounSet | undefined {
  if (identity?.pronounSet) return identity.pronounSet;
  const displayed = identity?.pronouns?.toLowerCase().replace(/\s/g, "");
  const known = PRONOUN_PRESETS.find((forms) =>
    [forms.label, formatPronounSet(forms), `${forms.label}/${forms.standalone}`].includes(displayed ?? ""),
  );
  return known && { subjective: known.subjective, objective: known.objective, possessive: known.possessive };
}

/** All five forms. The two that a body does not store follow from the other three. */
export function pronounFormsOf(body: PersonaBody): PronounForms {
  const set = pronounSetOf(body);
  const subjective = set?.subjective.trim() || NEUTRAL_PRONOUNS.subjective;
  const known = presetFor(subjective);
  const objective = set?.objective.trim() || (known ?? NEUTRAL_PRONOUNS).objective;
  const possessive = set?.possessive.trim() || (known ?? NEUTRAL_PRONOUNS).possessive;
  return {
    subjective,
    objective,
    possessive,
    reflexive: known?.reflexive ?? `${objective}self`,
    standalone: known?.standalone ?? `${possessive}s`,
  };
}
