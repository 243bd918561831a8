import { isFilled, setField } from "./body-fields.ts";
import type { PersonaBody, PronounSet } from "./persona.ts";

/** In the order in which people list them. */
export const PRONOUN_FORMS = ["subjective", "objective", "possessive", "standalone", "reflexive"] as const;
export const NO_PRONOUNS: PronounSet = { subjective: "", objective: "", possessive: "" };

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

function completed(set: PronounSet | undefined): PronounForms {
  const subjective = set?.subjective.trim() || NEUTRAL_PRONOUNS.subjective;
  const known = presetFor(subjective);
  const objective = set?.objective.trim() || (known ?? NEUTRAL_PRONOUNS).objective;
  const possessive = set?.possessive.trim() || (known ?? NEUTRAL_PRONOUNS).possessive;
  return {
    subjective,
    objective,
    possessive,
    reflexive: set?.reflexive?.trim() || (known?.reflexive ?? `${objective}self`),
    standalone: set?.standalone?.trim() || (known?.standalone ?? `${possessive}s`),
  };
}

/** A set as a body stores it: without a form that follows from the first three. */
export function pronounSetFrom(forms: Partial<PronounForms>): PronounSet {
  const { subjective = "", objective = "", possessive = "" } = forms;
  const set: PronounSet = { subjective, objective, possessive };
  const usual = completed(set);
  for (const form of ["standalone", "reflexive"] as const) {
    const own = forms[form]?.trim();
    if (own && own !== usual[form]) set[form] = own;
  }
  return set;
}

/** The set that displayed pronouns name beyond doubt. "she/they/it" is a choice of sets, and names none. */
function namedSet(displayed = ""): PronounSet | undefined {
  const words = displayed.toLowerCase().replace(/\s/g, "").split("/");
  const [subjective = "", objective = ""] = words;
  const known = presetFor(subjective);
  const spellings = known && [known.label, formatPronounSet(known), `${known.label}/${known.standalone}`];
  if (known && spellings?.includes(words.join("/"))) return pronounSetFrom(known);
  const isChoice = words.some((word) => word !== subjective && presetFor(word));
  const isList = words.length >= 3 && words.length <= 5 && words.every((word) => /^[\p{L}'’]+$/u.test(word));
  if (!isList || isChoice || (known && known.objective !== objective)) return undefined;
  const reflexive = words.slice(2).find((word) => /sel(f|ves)$/.test(word));
  const [possessive, standalone] = words.slice(2).filter((word) => word !== reflexive);
  // "they/them/theirs/themself" leaves out the form that goes before a noun.
  return known && possessive === known.standalone
    ? pronounSetFrom({ ...known, reflexive })
    : pronounSetFrom({ subjective, objective, possessive, standalone, reflexive });
}

const subjectOf = ({ subjective }: PronounSet): string => subjective.trim().toLowerCase();

/** The one set that macros use: the stored one, unless the displayed pronouns clearly name another. */
export function pronounSetOf({ identity }: PersonaBody): PronounSet | undefined {
  const [stored, named] = [identity?.pronounSet, namedSet(identity?.pronouns)];
  return stored && (!named || subjectOf(named) === subjectOf(stored)) ? stored : named;
}

/** All five forms, and the verb that goes with them. */
export function pronounFormsOf(body: PersonaBody): PronounForms & { be: string } {
  const forms = completed(pronounSetOf(body));
  return { ...forms, be: subjectOf(forms) === NEUTRAL_PRONOUNS.subjective ? "are" : "is" };
}

/** Sets the displayed pronouns. A stored set stays only beside a choice that includes it, such as "she/they". */
export function withPronouns(body: PersonaBody, displayed: string): PersonaBody {
  const stored = body.identity?.pronounSet;
  const words = displayed.toLowerCase().split(/[^\p{L}'’]+/u);
  const stays = stored && !namedSet(displayed) && words.includes(subjectOf(stored));
  return setField(
    setField(body, "identity.pronouns", displayed),
    "identity.pronounSet",
    stays ? stored : undefined,
  );
}

function pronounLabel(set: PronounSet): string {
  const forms = formatPronounSet(set);
  return PRONOUN_PRESETS.find((known) => formatPronounSet(known) === forms)?.label ?? forms;
}

/** Sets the forms. Displayed pronouns that named the old ones follow; "any" stays. */
export function withPronounSet(body: PersonaBody, set: PronounSet | undefined): PersonaBody {
  const { pronouns, pronounSet } = body.identity ?? {};
  const next = isFilled(set) ? set : undefined;
  const follows = namedSet(pronouns) || (pronounSet && pronouns === formatPronounSet(pronounSet));
  const changed = setField(body, "identity.pronounSet", next);
  return follows ? setField(changed, "identity.pronouns", next && pronounLabel(next)) : changed;
}
