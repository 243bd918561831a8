/**
 * Material goes to the model, and comes back, as parts under marker lines such as `@@ appearance`. Small models
 * manage that where they fail at JSON, nothing needs escaping, and half a reply can be read.
 */
import { splitThinking } from "../llm/thinking.ts";
import { withPlainLineEnds } from "./plan.ts";

export interface Part {
  tag: string;
  text: string;
}

export interface Reading {
  /** Those with a tag that was asked for. A reply with no marker or heading has none. */
  parts: Part[];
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

const FENCE = /^[ \t]*(?:```|~~~)[\w-]*[ \t]*$/gm;
const PREAMBLE =
  /^(?:(?:sure|certainly|of course|okay|ok|absolutely)[!.,][^\n]*|here(?:['’]s| is| are)\b[^\n]*:)\**\n+/i;
const SIGN_OFF =
  /\n+(?:-{3,}\n+)?\W*(?:let me know|I hope th|hope this|feel free to|would you like me)[^\n]*$/i;

/** Where the writer's own text has such tags, only those that open the reply are the model's thinking. */
function answerIn(reply: string, material: string): { answer: string; isUnclosed: boolean } {
  if (!/<\/?think/i.test(material)) return splitThinking(reply);
  return {
    answer: reply.replace(/^\s*<think(?:ing)?>.*?(?:<\/think(?:ing)?>|$)/is, "").trim(),
    isUnclosed: false,
  };
}

/** Takes off what a model wraps an answer in, unless the writer's own text has the same. */
export function unwrapped(text: string, material: string): string {
  const without = (rest: string, pattern: RegExp): string =>
    rest.replace(pattern, (found) => (material.includes(found.trim()) ? found : "")).trim();
  const plain = without(without(text.trim(), PREAMBLE), SIGN_OFF);
  const fences = [...plain.matchAll(FENCE)];
  const [first, last] = [fences[0], fences.at(-1)];
  if (!first || !last || material.search(FENCE) >= 0) return plain;
  // The fence that was opened ahead of the first marker closes here.
  if (fences.length % 2)
    return (last.index ? plain.slice(0, last.index) : plain.slice(last[0].length)).trim();
  return first.index ? plain.replace(FENCE, "").trim() : plain.slice(first[0].length, last.index).trim();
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

export function readReply(
  reply: string,
  { marker, tags, material }: { marker: string; tags: readonly string[]; material: string },
): Reading {
  const { answer, isUnclosed } = answerIn(withPlainLineEnds(reply), material);
  const markerLine = new RegExp(
    String.raw`^[\s#*_>\x60]*${marker}@*[\s*_]*((?:\w+\.)?[\p{L}]*(?:[ _-]?\d+\b)?)[\s*_\x60@:]*(.*)$`,
    "u",
  );
  const lines = answer.split("\n");
  const hasMarkers = lines.some((line) => markerLine.test(line));
  // A model may head the parts in its own way. A heading that the writer's text has too is part of that text.
  const opener = hasMarkers ? markerLine : HEADING;
  const isWriters = (heading: string): boolean => `\n${material}`.includes(`\n${heading.trim()}`);
  const parts: { tag?: string; lines: string[] }[] = [];
  for (const line of lines) {
    const [match, typed = "", rest = ""] = opener.exec(line) ?? [];
    const tag = tagIn(typed, tags);
    const heading = line.slice(0, line.length - rest.length);
    if (match && (hasMarkers || (tag && !isWriters(heading)))) parts.push({ tag, lines: [rest] });
    else parts.at(-1)?.lines.push(line);
  }
  return {
    parts: parts.flatMap(({ tag, lines }) =>
      tag && tag !== "end" ? { tag, text: unwrapped(lines.join("\n"), material) } : [],
    ),
    answer,
    hasMarkers,
    hasEnd: parts.at(-1)?.tag === "end",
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
      value.trim(),
    ]),
    rest: text.replace(pattern, "").trim(),
  };
}
