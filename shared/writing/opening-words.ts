import { withoutFrontMatter } from "./guess-name.ts";
import { isBareHeading, isGeneral, isName, readLabel } from "./section-labels.ts";

const MOST_LINES = 12;
const UNDERLINED = /^.+\r?\n={3,}\s*$/gm;
const LABELLED = /^[#*_[ ]*([\p{L} ]{1,24})[*_]*[:：][*_ ]*(.*)$/u;

/** A text from its first words that are about the persona: many open with the same name line and headings. */
export function openingWords(text: string, name: string): string {
  const isSheet = text.split("\n").filter((line) => LABELLED.test(line.trim())).length > 1;
  const lines = withoutFrontMatter(text.trim())
    .replace(UNDERLINED, "")
    .split(/\s*\n\s*/, MOST_LINES)
    .map((line) => {
      const [, label = "", value = ""] = LABELLED.exec(line) ?? [];
      if (isName(label)) return "";
      if (isGeneral(label) || readLabel(label)?.isSynonym) return value;
      return /^#+ /.test(line) || isBareHeading(line) ? "" : line;
    });
  // Lines of a sheet have no full stops to keep them apart.
  return lines
    .filter(Boolean)
    .reduce((words, line) => words + (/[\p{L}\p{N}]$/u.test(words) && isSheet ? " · " : " ") + line, "")
    .replace(/\{\{user\}\}/gi, (macro) => name || macro)
    .trim();
}
