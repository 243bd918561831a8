import { isBareHeading, isGeneral, isName, readLabel } from "./section-labels.ts";

const MOST_LINES = 12;
const LABELLED = /^[#*_[ ]*([\p{L} ]{1,24})[*_]*[:：][*_ ]*(.*)$/u;

/** A text from its first words that are about the persona: many open with the same name line and headings. */
export function openingWords(text: string, name: string): string {
  const lines = text
    .trim()
    .split(/\s*\n\s*/, MOST_LINES)
    .map((line) => {
      const [, label = "", value = ""] = LABELLED.exec(line) ?? [];
      if (isName(label)) return "";
      if (isGeneral(label) || readLabel(label)?.isSynonym) return value;
      return /^#+ /.test(line) || isBareHeading(line) ? "" : line;
    });
  return lines
    .join(" ")
    .replace(/\{\{user\}\}/gi, (macro) => name || macro)
    .trim();
}
