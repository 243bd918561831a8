/** Recognises the lines that start a topic: headings and `Label:` lines. */
import { isBareHeading, namesSomeoneElse, readDetail, readLabel } from "./section-labels.ts";

/** Lower is wider: a Markdown heading's own level, then a label alone on its line, then one before text. */
export const TITLE = 1;
export const ALONE = 7;
export const INLINE = 8;

export interface Opener {
  label: string;
  rank: number;
  /** What follows the label on its line. */
  rest: string;
}

const HEADING = /^ {0,3}(#{1,6})\s*([^#\s].{0,80})$/;
const DECORATED = /^\s*(?:\*\*|__|==+|\[)([^*_=[\]]{1,48})(?:\*\*|__|==+|\]):?\s*$/;
/** As Japanese and Chinese sheets are laid out: `【外見】赤い髪`, or `■経歴` on a line of its own. */
const LENTICULAR = /^\s*(?:【([^【】]{1,24})】[:：]?\s*(.*)|[■◆●]\s*([^\s:：]{1,24})\s*)$/;
const LABELLED =
  /^\s*(?:(?:[-*•]|\d{1,2}[.)])\s+)?(\*\*|__|\*)?([^:：*.,!?"]{1,48}?)(?:[:：]\1|\1\s?[:：])(?!\/\/)\s*(.*)$/;
/** In `She is kind [Likes: tea]`, the colon belongs to the brackets. */
const OPENS_ASIDE = /\S.*\[[^\]]*$/;
const DASHED = /^\s*([\p{L} ]{2,24}) [-–—] (.+)$/u;
const UNDERLINE = /^\s*(?:={3,}|-{3,})\s*$/;
/** A section's name that starts a sentence in the middle of a line. */
const RUN_ON = /(?<=[.;!?|])(?<!(?:^|\n) {0,8}\d{1,2}\.)[ \t]+(?=([\p{L} ]{2,24}):)/gu;

export const isUnderline = (line: string): boolean => UNDERLINE.test(line);

const isWholeTopic = (label: string): boolean => Boolean(readLabel(label)?.isSynonym || readDetail(label));

export function openerOf(line: string, next = ""): Opener | undefined {
  const [, hashes, heading] = HEADING.exec(line) ?? [];
  if (hashes && heading) {
    const [label = "", ...rest] = heading.split(":");
    return { label, rank: hashes.length, rest: rest.join(":").trim() };
  }
  const decorated = DECORATED.exec(line)?.[1];
  if (decorated && !/[:：]\s*\S/.test(decorated)) return { label: decorated, rank: ALONE, rest: "" };
  const [, bracketed, after = "", bulleted] = LENTICULAR.exec(line) ?? [];
  const title = bracketed ?? bulleted;
  if (title) return { label: title, rank: ALONE, rest: after };
  const [, dashed = "", value = ""] = DASHED.exec(line) ?? [];
  if (isWholeTopic(dashed)) return { label: dashed, rank: INLINE, rest: value };
  const [, , label, rest = ""] = LABELLED.exec(line) ?? [];
  const isClock = /\d$/.test(label ?? "") && /^[^:：]*:\d\d/.test(line);
  if (label && !isClock && !OPENS_ASIDE.test(label)) return { label, rank: rest ? INLINE : ALONE, rest };
  return isUnderline(next) && (readLabel(line) || isBareHeading(line))
    ? { label: line, rank: ALONE, rest: "" }
    : undefined;
}

/** A line that runs on into another topic becomes two, at the same indent. */
export function unfolded(line: string): string[] {
  const lines = line
    .replace(RUN_ON, (space, label: string) => (isWholeTopic(label) ? "\n" : space))
    .split("\n");
  if (lines.length === 1 || namesSomeoneElse(lines[0] ?? "")) return [line];
  const indent = line.slice(0, line.search(/\S/));
  return lines.map((each, index) => (index ? indent + each : each));
}
