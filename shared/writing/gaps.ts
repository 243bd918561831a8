/** What a template leaves for the writer to fill in: a few plain words in square brackets. */
const GAP = /\[\p{L}[\p{L}\p{M}\p{N} ,'’-]{0,60}\](?![(:])/gu;
const HEADING = /^\s*\[[\p{Lu}\p{Lo}][^\]]*\]\s*$/u;

export function findGaps(text: string): { from: number; to: number; text: string }[] {
  return [...text.matchAll(GAP)].flatMap(({ 0: gap, index: from }) => {
    const end = text.indexOf("\n", from);
    const line = text.slice(text.lastIndexOf("\n", from) + 1, end < 0 ? undefined : end);
    return HEADING.test(line) ? [] : { from, to: from + gap.length, text: gap };
  });
}
