/** Takes what stands under headings and `Label:` lines out of a text. */
import type { SectionName } from "../persona/persona.ts";
import { readLabel } from "./section-labels.ts";
import type { Collect } from "./split-markup.ts";

/** Lower is wider: a Markdown heading's own level, then a label alone on its line, then one before text. */
const TITLE = 1;
const ALONE = 7;
const INLINE = 8;

interface Opener {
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

function openerOf(line: string, next = ""): Opener | undefined {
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
  if (readLabel(dashed)?.isSynonym) return { label: dashed, rank: INLINE, rest: value };
  const [, , label, rest = ""] = LABELLED.exec(line) ?? [];
  if (label && !OPENS_ASIDE.test(label)) return { label, rank: rest ? INLINE : ALONE, rest };
  return UNDERLINE.test(next) && readLabel(line) ? { label: line, rank: ALONE, rest: "" } : undefined;
}

interface Block {
  section?: SectionName;
  rank: number;
  /** A detail such as `Hair: red` claims its own paragraph, not those that follow. */
  endsAtBlankLine?: boolean;
  lines: string[];
}

function blockFrom(line: string, opener: Opener, open: Block): Block | undefined {
  const label = readLabel(opener.label);
  const { rank, rest } = opener;
  if (label?.isSynonym) return { section: label.section, rank, lines: rest ? [rest] : [] };
  // A detail under the writer's own subheading, such as "Relationships", may be about someone else.
  const isUnderSubheading = open.rank > TITLE && open.rank < ALONE && rank === INLINE;
  const isNested = isUnderSubheading || (open.section !== undefined && rank > open.rank);
  if (isNested || (label && label.section === open.section)) return undefined;
  return { section: label?.section, rank, endsAtBlankLine: rank === INLINE, lines: [line] };
}

export function withoutLabelledSections(text: string, collect: Collect): string {
  const lines = text
    .replace(RUN_ON, (space, label: string) => (readLabel(label)?.isSynonym ? "\n" : space))
    .split("\n");
  let open: Block = { rank: INLINE, lines: [] };
  const blocks = [open];
  for (const [index, line] of lines.entries()) {
    const opener = openerOf(line, lines[index + 1]);
    const isEnd = open.endsAtBlankLine && !line.trim();
    const started = isEnd ? { rank: INLINE, lines: [line] } : opener && blockFrom(line, opener, open);
    if (started) {
      open = started;
      blocks.push(open);
    } else if (open.lines.length || !open.section || !UNDERLINE.test(line)) {
      open.lines.push(line);
    }
  }
  for (const { section, lines } of blocks) if (section) collect(section, lines.join("\n"));
  return blocks.flatMap(({ section, lines }) => (section ? [] : lines)).join("\n");
}
