/**
 * Material goes to the model, and comes back, as parts under marker lines such as `@@ appearance`. Small models
 * manage that where they fail at JSON, nothing needs escaping, and half a reply can be read.
 */
import { splitThinking } from "../llm/thinking.ts";
import { withPlainLineEnds } from "./plan.ts";
import { unwrapped } from "./unwrap.ts";

export interface Part {
  tag: string;
  text: string;
}

export interface Reading {
  /** Those with a tag that was asked for. A reply with no marker or heading has none. */
  parts: Part[];
  /** Those that have text, under whatever tag the model gave them. */
  everyPart: Part[];
  /** The reply without its reasoning. */
  answer: string;
  hasMarkers: boolean;
  hasEnd: boolean;
  isThinking: boolean;
}

/** Longer than any run of its sign in the material, which therefore cannot end a part or open one. */
export function markerFor(material: string): string {
  const longest = (material.match(/@+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 1);
  return "@".repeat(longest + 1);
}

export function formatParts(marker: string, parts: Part[]): string {
  return [...parts.map(({ tag, text }) => `${marker} ${tag}\n${text}`.trimEnd()), `${marker} end`].join("\n");
}

/** Where the writer's own text has such tags, only those that open the reply are the model's thinking. */
function answerIn(reply: string, material: string): { answer: string; isUnclosed: boolean } {
  if (!/<\/?think/i.test(material)) return splitThinking(reply);
  return {
    answer: reply.replace(/^\s*<think(?:ing)?>.*?(?:<\/think(?:ing)?>|$)/is, "").trim(),
    isUnclosed: false,
  };
}

/** `Sections.Appearance`, `block 1` and `Entry 2` are all what they seem. */
function tagIn(typed: string, tags: readonly string[]): string | undefined {
  const plain = typed
    .toLowerCase()
    .replace(/^\w+\./, "")
    .replace(/[\s_-]+/g, "-")
    .replace(/^content$/, "text");
  return [...tags, "end"].find((tag) => tag === plain || tag === plain.replace(/-?\d+$/, ""));
}

const HEADING = /^[#*_@[ ]*([a-z]+(?:[ _-]?\d+)?)[*_\] ]*(?::[*_ ]*(.*))?$/i;

/** What may follow a tag on its line without being text: "(revised)". */
const REMARK = /^\([^()]*\)[*_:\s]*$/;

/** The rest of a label that the model has reworded: "@@ aspecto físico". */
const LABEL_WORDS = /^\p{L}+(?: \p{L}+)?[\s*_:]*$/u;

interface Asked {
  marker: string;
  tags: readonly string[];
  material: string;
  /** The form that the model was shown, with its hints in brackets. */
  form?: string;
}

/** Small models repeat the part's label, or the form's hint, ahead of the text. */
function withoutLabels(text: string, tag: string, { material, form = "" }: Asked): string {
  const label = new RegExp(String.raw`^[*_#]* ?${tag}[*_]*:[*_]*\s*`, "i");
  const isWriters = new RegExp(`^\\W*${tag}\\W*:`, "im").test(material);
  return (isWriters ? text : text.replace(label, "")).replace(/^(\([^()]+\))\s*(?=\S)/, (found, hint) =>
    form.includes(hint) && !material.includes(hint) ? "" : found,
  );
}

export function readReply(reply: string, asked: Asked): Reading {
  const { marker, tags, material, form } = asked;
  const { answer: whole, isUnclosed } = answerIn(withPlainLineEnds(reply), material);
  // A model that repeats the request has not answered until after it.
  const answer = form ? (whole.split(form).at(-1) ?? "").trim() : whole;
  const markerLine = new RegExp(
    String.raw`^[\s#*_>\x60]*${marker}@*[\s*_]*((?:\w+\.)?[\p{L}]*(?:[ _-]?\d+\b)?)[\s*_\x60@:]*(.*)$`,
    "u",
  );
  const lines = answer.split("\n");
  const hasMarkers = lines.some((line) => markerLine.test(line));
  // A model may head the parts in its own way. A heading that the writer's text has too is part of that text.
  const opener = hasMarkers ? markerLine : HEADING;
  const isWriters = (heading: string): boolean => `\n${material}`.includes(`\n${heading.trim()}`);
  const opened: { tag?: string; typed: string; lines: string[] }[] = [];
  for (const line of lines) {
    const [match, typed = "", rest = ""] = opener.exec(line) ?? [];
    const tag = tagIn(typed, tags);
    const heading = line.slice(0, line.length - rest.length);
    const isText = (tag || heading.includes(":") || !LABEL_WORDS.test(rest)) && !REMARK.test(rest);
    if (match && (hasMarkers || (tag && !isWriters(heading))))
      opened.push({ tag, typed, lines: isText ? [rest] : [] });
    else opened.at(-1)?.lines.push(line);
  }
  const written = opened
    .filter(({ tag }) => tag !== "end")
    .map(({ tag, typed, lines }) => {
      const text = unwrapped(lines.join("\n"), material, lines !== opened.at(-1)?.lines);
      return tag ? { tag, text: withoutLabels(text, tag, asked) } : { tag: typed.toLowerCase(), text };
    });
  return {
    parts: written.filter(({ tag }) => tags.includes(tag)),
    everyPart: written.filter(({ text }) => text),
    answer,
    hasMarkers,
    hasEnd: opened.at(-1)?.tag === "end",
    isThinking: isUnclosed,
  };
}

/** The `Label: value` lines that a part has of these labels, and the rest of it. */
export function labelledLines(
  text: string,
  labels: readonly string[],
): { values: [string, string][]; rest: string } {
  const pattern = new RegExp(
    String.raw`^[-*_ ]*(${labels.join("|")})(?: ?\d)?[*_ ]*[:：][*_ ]*(.*)\n?`,
    "gim",
  );
  return {
    values: Array.from(text.matchAll(pattern), ([, label = "", value = ""]) => [
      label.toLowerCase(),
      value.replace(/[*_\s]+$/, ""),
    ]),
    rest: text.replace(pattern, "").trim(),
  };
}
