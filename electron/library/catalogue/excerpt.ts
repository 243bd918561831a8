import { foldText } from "../../../shared/library/search-text.ts";
import type { Excerpt } from "../../../shared/library/shelf.ts";
import { bisect } from "./bisect.ts";

const LEAD_IN = 8;
/** Just past what a row can show: the rest would be laid out at every keystroke, only to be clipped. */
const FOLLOW_ON = 48;

/** Folding changes lengths, so an offset in the folded line is found again by bisection. */
function unfoldedOffset(line: string, foldedOffset: number): number {
  return bisect(line.length, (index) => foldText(line.slice(0, index + 1)).length > foldedOffset);
}

/** The words around the first occurrence of a folded term, as they were written. */
export function excerptOf(texts: string[], term: string): Excerpt | undefined {
  for (const line of texts.flatMap((text) => text.split("\n"))) {
    const at = foldText(line).indexOf(term);
    if (at < 0) continue;
    // Folding never stretches text much, so the rest of a long line need not be bisected.
    const head = line.slice(0, (at + term.length) * 3 + FOLLOW_ON);
    const start = unfoldedOffset(head, at);
    const end = unfoldedOffset(head, at + term.length);
    const leadIn = [...line.slice(Math.max(0, start - 4 * LEAD_IN), start)];
    const cutLeadIn = leadIn.slice(-LEAD_IN).join("");
    return {
      before: leadIn.length > LEAD_IN ? `…${cutLeadIn.replace(/^\S*\s/, "")}` : cutLeadIn,
      match: line.slice(start, end),
      after: line.slice(end, end + FOLLOW_ON),
    };
  }
  return undefined;
}
