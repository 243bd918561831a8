/** Takes what stands under headings and `Label:` lines out of a text. */
import type { SectionName } from "../persona/persona.ts";
import { ALONE, INLINE, isUnderline, type Opener, openerOf, TITLE, unfolded } from "./line-openers.ts";
import {
  isBareHeading,
  isBlockLabel,
  isGeneral,
  namesPersona,
  namesSomeoneElse,
  readDetail,
  readLabel,
} from "./section-labels.ts";
import type { Sorter } from "./sorter.ts";

/** A run of lines about one thing. With neither `section` nor `isBlock`, it stays in the text. */
interface Topic extends Opener {
  section?: SectionName;
  isBlock?: boolean;
  isBare?: boolean;
  /** The line that opened it, unless the section's own label replaces that. */
  head?: string;
  indent: number;
  lines: string[];
}

const BULLET = /^\s*[-*•]\s/;
const plain = (): Topic => ({ label: "", rest: "", rank: INLINE, indent: 0, lines: [] });
const indentOf = (line: string): number => line.search(/\S/) + (BULLET.test(line) ? 0.5 : 0);
const hasText = ({ rest, lines }: Topic): boolean => Boolean(rest) || lines.some((line) => line.trim());
const isClaimed = ({ section, isBlock }: Topic): boolean => Boolean(section || isBlock);

function topicFrom(line: string, opener: Opener, name: string): Topic {
  const label = readLabel(opener.label);
  const isTitle = opener.rank === TITLE && !namesSomeoneElse(opener.label) && !isBareHeading(opener.label);
  return {
    ...opener,
    section: label?.section,
    isBlock: !label && !isTitle && isBlockLabel(opener.label, name),
    head: label?.isSynonym ? undefined : line,
    indent: indentOf(line),
    lines: [],
  };
}

/** Whether a topic that could start here is only a part of the open one. */
function isNested(next: Topic, open: Topic, name: string): boolean {
  if (isGeneral(open.label) || namesPersona(open.label, name)) return false;
  if (isClaimed(open) && next.indent > open.indent) return true;
  const isHeading = open.rank > TITLE && open.rank < ALONE;
  if (isHeading && next.rank > open.rank && namesSomeoneElse(open.label)) return true;
  if (next.head === undefined) return false;
  // Once a block's lines are indented, one that is not has left it.
  if (open.isBlock && open.rank === ALONE && open.lines.some((line) => indentOf(line) > open.indent))
    return false;
  if (open.isBlock && open.rank === ALONE)
    return next.rank === INLINE && open.lines.every((line) => openerOf(line)) && namesSomeoneElse(open.label);
  // A detail under the writer's own subheading may be about someone else.
  if (isHeading && next.rank === INLINE) return true;
  return isClaimed(open) && next.rank > open.rank;
}

/** Whether a line that starts no topic is past the end of the open one. */
function isPast(line: string, open: Topic): boolean {
  if (open.head === undefined || !hasText(open)) return false;
  const isIndented = indentOf(line) > open.indent;
  if (readDetail(open.label) || (open.isBlock && open.rank === INLINE)) return !isIndented;
  // `Hair: red` claims its own paragraph, not those that follow.
  return open.rank === INLINE && !line.trim();
}

function topicsOf(lines: string[], name: string): Topic[] {
  let open = plain();
  const topics = [open];
  for (const [index, line] of lines.entries()) {
    const marked = openerOf(line, lines[index + 1]);
    // In a list of single words, "History" is a subject that she likes.
    const mayBeBare = open.isBare || /(^|[.!?。"”])\s*$/.test(lines[index - 1] ?? "");
    const isBare = !marked && mayBeBare && index < lines.length - 1 && isBareHeading(line.trimEnd());
    const opener = isBare ? { label: line.trim(), rank: ALONE, rest: "" } : marked;
    const next = opener && { ...topicFrom(line, opener, name), isBare };
    const startsTopic = next && !isNested(next, open, name);
    if (startsTopic || (!next && isPast(line, open))) {
      open = startsTopic ? next : { ...plain(), lines: [line] };
      topics.push(open);
    } else if (open.lines.length || !open.section || !isUnderline(line)) {
      open.lines.push(line);
    }
  }
  return topics;
}

export function withoutLabelled(text: string, sorter: Sorter): string {
  const staying = topicsOf(text.split("\n").flatMap(unfolded), sorter.name).flatMap((topic) => {
    const { label, head, rest, lines, section } = topic;
    const whole = [...(head === undefined ? (rest ? [rest] : []) : [head]), ...lines];
    if (sorter.takeDetail(label, [rest, ...lines].join("\n"))) return [];
    if (section) sorter.addToSection(section, whole.join("\n"));
    else if (topic.isBlock && hasText(topic)) sorter.addBlock(label, whole.join("\n"));
    else return whole;
    return [];
  });
  return staying.join("\n");
}
