/** Paragraphs, as lines of outlines. */
import { memoize, uniq } from "es-toolkit";

const lettering = (): Promise<typeof import("./lettering.ts")> => import("./lettering.ts");
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const LETTERS = new Intl.Segmenter();
/** Scripts without spaces, whose lines may break between any two words. */
const UNSPACED =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const DIRECTION_MARKS = { ltr: "\u200E", rtl: "\u200F" };

/** The visible characters that no font has, each once. */
export async function unlettered(text: string): Promise<string[]> {
  const { fontFor } = await lettering();
  const lacking = [];
  for (const character of uniq(text.normalize().match(/[^\s\p{C}\p{Variation_Selector}]/gu) ?? []))
    if (!(await fontFor(character))) lacking.push(character);
  return lacking;
}

function unbreakables(text: string): string[] {
  const pieces: string[] = [];
  for (const { segment } of WORDS.segment(text)) {
    const last = pieces.at(-1);
    if (last === undefined || /[ -]$/.test(last) || UNSPACED.test(segment)) pieces.push(segment);
    else pieces[pieces.length - 1] = last + segment;
  }
  return pieces;
}

/** `width` is in ems. A word is broken only when it is longer than a line. */
async function wrap(text: string, width: number): Promise<string[]> {
  const widthOf = memoize((await lettering()).widthOf);
  const lines: string[] = [];
  let [line, used] = ["", 0];
  for (const word of unbreakables(text)) {
    const isLong = (await widthOf(word.trimEnd())) > width;
    for (const piece of isLong ? Array.from(LETTERS.segment(word), ({ segment }) => segment) : [word]) {
      if (line && used + (await widthOf(piece.trimEnd())) > width) {
        lines.push(line.trim());
        [line, used] = ["", 0];
      }
      line += piece;
      used += await widthOf(piece);
    }
  }
  return [...lines, line.trim()].filter(Boolean);
}

export interface Column {
  x: number;
  width: number;
  size: number;
  centred?: boolean;
  /** What does not fit in these gives way to an ellipsis. */
  mostLines?: number;
}

/** The lines of one paragraph, each an SVG group with its baseline at 0. Right-to-left text starts at the right. */
export async function typeset(
  text: string,
  { x, width, size, centred, mostLines = Infinity }: Column,
): Promise<string[]> {
  const { isRightToLeft, letter, widthOf } = await lettering();
  const paragraph = text.normalize().replace(/\s+/g, " ").trim();
  const direction = isRightToLeft(paragraph) ? "rtl" : "ltr";
  const all = await wrap(paragraph, width / size);
  const lines = all.length > mostLines ? all.slice(0, mostLines).with(-1, `${all[mostLines - 1]}…`) : all;
  const groups = [];
  for (const words of lines) {
    // The mark gives each line the direction of its paragraph, whatever word it starts with.
    const line = DIRECTION_MARKS[direction] + words;
    const room = centred || direction === "rtl" ? Math.max(0, width - size * (await widthOf(line))) : 0;
    groups.push(await letter(line, { x: x + (centred ? room / 2 : room), y: 0, size, maxWidth: width }));
  }
  return groups;
}

export const placed = (line: string, y: number, fill: string): string =>
  `<g transform="translate(0 ${y})" fill="${fill}">${line}</g>`;
