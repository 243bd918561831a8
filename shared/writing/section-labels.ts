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
  quirks: "speech|voice|hobbies|tics",
  history: "origin|childhood|family|upbringing",
};

function byLabel(table: Record<SectionName, string>): Map<string, SectionName> {
  const entries = Object.entries(table) as [SectionName, string][];
  return new Map(entries.flatMap(([section, labels]) => labels.split("|").map((label) => [label, section])));
}

const SECTION_OF_SYNONYM = byLabel(SYNONYMS);
const SECTION_OF_DETAIL = byLabel(DETAILS);
const MAX_LABEL_WORDS = 4;

export interface Label {
  section: SectionName;
  /** The label says no more than the section's own name does. */
  isSynonym: boolean;
}

export function readLabel(typed: string): Label | undefined {
  const words: string[] =
    typed
      .toLowerCase()
      .replace(/^\s*\{\{user\}\}['’]s /, "")
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const whole = SECTION_OF_SYNONYM.get(words.join(" "));
  if (whole) return { section: whole, isSynonym: true };
  if (words.length > MAX_LABEL_WORDS) return undefined;
  const section = [words[0], words.at(-1)]
    .map((word = "") => SECTION_OF_SYNONYM.get(word) ?? SECTION_OF_DETAIL.get(word))
    .find(Boolean);
  return section && { section, isSynonym: false };
}
