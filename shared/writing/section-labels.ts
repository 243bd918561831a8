import type { SectionName } from "../persona/persona.ts";

/** Other names for a whole section. The section's own label replaces them. */
const SYNONYMS: Record<SectionName, string> = {
  appearance:
    "appearance|physical appearance|physical description|looks|look|外見|容姿|外貌|المظهر|apariencia|apparence|aussehen|внешность",
  body: "body|physique|build|body type|体型|身材|الجسم|cuerpo|corps|körper|телосложение",
  personality: "personality|temperament|mind|性格|الشخصية|personalidad|personnalité|persönlichkeit|характер",
  quirks: "quirks|quirk|habits|mannerisms|癖|习惯|العادات|manías|manies|eigenheiten|привычки",
  history:
    "history|backstory|back story|background|biography|bio|past|経歴|背景|الخلفية|historia|histoire|hintergrund|предыстория",
};

/** Parts of a section. Their label says something, so it moves along with the text. */
const DETAILS: Record<SectionName, string> = {
  appearance: "hair|eye|eyes|face|skin|clothes|clothing|outfit|attire|accessories|features|scars|tattoos",
  body: "height|weight|figure|posture",
  personality: "traits|likes|dislikes|loves|hates|fears|goals|values|flaws|strengths|weaknesses|motivation",
  quirks: "hobbies|tics",
  history: "origin|childhood|family|upbringing",
};

function byLabel(table: Record<SectionName, string>): Map<string, SectionName> {
  const entries = Object.entries(table) as [SectionName, string][];
  return new Map(entries.flatMap(([section, labels]) => labels.split("|").map((label) => [label, section])));
}

const SECTION_OF_SYNONYM = byLabel(SYNONYMS);
const SECTION_OF_DETAIL = byLabel(DETAILS);
const MAX_LABEL_WORDS = 4;
const MAX_BLOCK_WORDS = 3;

export interface Label {
  section: SectionName;
  /** The label says no more than the section's own name does. */
  isSynonym: boolean;
}

function wordsOf(typed: string): string[] {
  return (
    typed
      .toLowerCase()
      .replace(/^\s*\{\{user\}\}['’]s /, "")
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

const isOneOf = (list: string): ((typed: string) => boolean) => {
  const known = new Set(list.split("|"));
  return (typed) => known.has(wordsOf(typed).join(" "));
};

const isRelation = isOneOf(
  "sister|brother|sibling|siblings|twin|mother|father|mum|mom|dad|parent|parents|son|daughter|child|children|wife|husband|spouse|partner|lover|girlfriend|boyfriend|ex|friend|friends|rival|enemy|mentor|aunt|uncle|cousin|grandmother|grandfather|pet|cat|dog|horse|familiar|companion|npc|char|relationships",
);

/** What stands under it is about someone else: `Sister`, `Her sister's hair`. */
export const namesSomeoneElse = (typed: string): boolean => wordsOf(typed).some(isRelation);

/** It says no more than "this is the persona", so what stands under it is sorted as if it were not there. */
export const isGeneral = isOneOf(
  "persona|user persona|character|character sheet|user|profile|about|about me|basics|basic info|basic information|general|general info|info|overview|summary|description|details|identity|data",
);

export const isName = isOneOf("name|full name|名前|名字|姓名|الاسم|nombre|nom|имя");

const isCommonBlock = isOneOf(
  "speech|voice|occupation|job|species|race|gender|relationships|skills|abilities|powers|inventory|equipment|residence|secrets|rules|notes",
);

const isSentenceStart = isOneOf("i|you|he|she|it|we|they|this|that|there|here|if|when|then|and|but|as|see");

/** Whether the label is the persona's name, a part of it, or `{{user}}`. */
export function namesPersona(typed: string, name: string): boolean {
  const [words, own] = [wordsOf(typed), [...wordsOf(name), "user"]];
  return words.length > 0 && words.every((word) => own.includes(word));
}

/** Whether a label that fits no section is a topic, and not the persona's name or the start of a sentence. */
export function isBlockLabel(typed: string, name: string): boolean {
  const words = wordsOf(typed);
  if (!/^[\s*_]*\p{L}[^{}<>[\]()]*$/u.test(typed) || words.length > MAX_BLOCK_WORDS) return false;
  const [first = ""] = words;
  const isSentence = isSentenceStart(first) || (namesPersona(first, name) && !namesSomeoneElse(typed));
  return !isSentence && !isName(typed) && !isGeneral(typed) && !readDetail(typed);
}

export type Detail = "age" | "height" | "pronouns";

const DETAIL_TESTS: [Detail, (typed: string) => boolean][] = [
  ["age", isOneOf("age|年齢|年龄|العمر|edad|âge|alter|возраст")],
  ["height", isOneOf("height|身長|身高|الطول|altura|größe|рост")],
  ["pronouns", isOneOf("pronouns|pronoun|代名詞|pronombres|pronoms|pronomen")],
];

export const readDetail = (typed: string): Detail | undefined =>
  DETAIL_TESTS.find(([, test]) => test(typed))?.[0];

/** Whether a line with no markup at all can only be a heading. */
export function isBareHeading(line: string): boolean {
  if (!/^[\p{Lu}\p{Lo}][\p{L}\p{M} ]{1,24}$/u.test(line)) return false;
  const words = wordsOf(line).join(" ");
  return (
    SECTION_OF_SYNONYM.has(words) || SECTION_OF_DETAIL.has(words) || isCommonBlock(line) || !!readDetail(line)
  );
}

export function readLabel(typed: string): Label | undefined {
  const words = wordsOf(typed);
  const whole = SECTION_OF_SYNONYM.get(words.join(" "));
  if (whole) return { section: whole, isSynonym: true };
  if (words.length > MAX_LABEL_WORDS || namesSomeoneElse(typed)) return undefined;
  const section = [words[0], words.at(-1)]
    .map((word = "") => SECTION_OF_SYNONYM.get(word) ?? SECTION_OF_DETAIL.get(word))
    .find(Boolean);
  return section && { section, isSynonym: false };
}
