/** Merges one text of theirs into the parts that ours is joined from, each edit in the part where it falls. */
import { dropWhile, takeRightWhile, takeWhile, uniq } from "es-toolkit";
import { isFilled } from "../persona/body-fields.ts";
import { joinParts, type TextPart } from "../persona/injected-text.ts";
import type { Ask } from "./conflict.ts";
import { differences, type Edit, editsBetween } from "./three-way.ts";
import { endsSentence, isBlank, isSameText, isWord, startsLine, tokensOf } from "./tokens.ts";

const CONTEXT_TOKENS = 24;
/** Fewer words than this are a choice of words, and no rewrite. */
const REWRITE_WORDS = 4;

interface Token {
  text: string;
  /** The part that it came from. Their tokens have none. */
  part?: TextPart;
  isLabel?: boolean;
  /** The part that the text belongs to from here on. A labelled part is opened by its label alone. */
  opens?: TextPart;
}

function tokensOfParts(parts: TextPart[]): Token[] {
  const filled = parts.filter(({ text }) => isFilled(text));
  return filled.flatMap((part, index): Token[] => {
    const words = tokensOf(joinParts([{ ...part, text: part.text.trim() }])).map((text, place) => {
      const isLabel = part.label !== undefined && place === 0;
      return { text, part, isLabel, opens: isLabel || (!part.label && !isBlank(text)) ? part : undefined };
    });
    const next = filled[index + 1];
    return next ? [...words, { text: next.follows ?? "\n\n", part }] : words;
  });
}

const textOf = (tokens: Token[]): string => tokens.map(({ text }) => text).join("");
const partsOf = (tokens: Token[]): TextPart[] =>
  uniq(tokens.flatMap(({ text, part }) => (part && !isBlank(text) ? part : [])));

/** A change that took a label away from its text, or that runs from one part into the next. */
function isUnplaced({ start, end, tokens }: Edit, ours: Token[]): boolean {
  const covered = ours.slice(start, end);
  const isLost = ({ text, isLabel }: Token): boolean => Boolean(isLabel) && !tokens.includes(text);
  const lost = partsOf(covered.filter(isLost));
  if (!tokens.some(isWord)) return partsOf(ours.slice(end)).some((part) => lost.includes(part));
  return (
    lost.length > 0 ||
    partsOf(covered)
      .slice(1)
      .some(({ label }) => !label)
  );
}

function theirTokens({ start, end, tokens }: Edit, ours: Token[]): Token[] {
  const first = ours[start];
  const startsBarePart =
    start === end ? isBlank(ours[start - 1]?.text) && !tokens.at(-1)?.includes("\n") : true;
  const opens = startsBarePart && !first?.isLabel ? first?.opens : undefined;
  return tokens.map((text, index) => ({ text, opens: index ? undefined : opens }));
}

/** What goes between two rewrites of a sentence so that each is whole: the full stop and opening that they share. */
function betweenRewrites({ start, end, tokens }: Edit, ours: Token[]): Token[] | undefined {
  const words = (from: number, to?: number): string[] => ours.slice(from, to).map(({ text }) => text);
  const sides = [words(start, end), tokens];
  const stop = takeWhile(words(end), (text) => !isBlank(text) && !isWord(text));
  const opening = takeRightWhile(
    ours.slice(0, start),
    ({ text, isLabel }) => !isLabel && !endsSentence(text),
  ).map(({ text }) => text);
  const isWhole = stop.some(endsSentence) || sides.every((side) => endsSentence(side.at(-1)));
  const isRewrite =
    opening.filter(isWord).length < REWRITE_WORDS &&
    sides.every((side) => side.filter(isWord).length >= REWRITE_WORDS);
  if (!isWhole || !isRewrite) return undefined;
  return [...stop, " ", ...dropWhile(opening, (text) => !isWord(text))].map((text) => ({ text }));
}

function decided(edit: Edit, ours: Token[], fallback: TextPart, ask: Ask): Token[] {
  const { start, end } = edit;
  const [kept, theirs] = [ours.slice(start, end), theirTokens(edit, ours)];
  if (!edit.isConflict && !isUnplaced(edit, ours)) return theirs;
  const touched = partsOf(kept);
  const parts = touched.length ? touched : [ours[start - 1]?.part ?? fallback];
  const isNear = (token: Token): boolean => !token.isLabel && parts.some((part) => part === token.part);
  const isGoingOn = (rest: Token[]): boolean =>
    rest.some((token) => isNear(token) && token.text.trim() !== "");
  const [from, to] = [Math.max(0, start - CONTEXT_TOKENS), end + CONTEXT_TOKENS];
  const side = ask({
    kind: "text",
    fields: parts.map(({ field }) => field),
    label: parts.map(({ title }) => title).join(", "),
    ours: textOf(kept),
    theirs: textOf(theirs),
    before:
      (ours[from - 1] && isNear(ours[from - 1] as Token) ? "…" : "") +
      textOf(ours.slice(from, start).filter(isNear)).trimStart(),
    after: textOf(ours.slice(end, to).filter(isNear)).trimEnd() + (isGoingOn(ours.slice(to)) ? "…" : ""),
  });
  if (side !== "both") return side === "ours" ? kept : theirs;
  if (isBlank(kept.at(-1)?.text) || isBlank(theirs[0]?.text)) return [...kept, ...theirs];
  const between = touched.length > 1 ? [{ text: "\n\n" }] : (betweenRewrites(edit, ours) ?? [{ text: " " }]);
  return [...kept, ...between, ...theirs];
}

/** A label that they typed or moved opens that part, as long as ours uses labels and this one is not taken. */
function withTheirLabels(merged: Token[], parts: TextPart[]): Token[] {
  const used = parts.filter(({ label, text }) => label && isFilled(text));
  const open = parts.filter(({ follows }) => used.some((part) => part.follows === follows));
  const texts = merged.map(({ text }) => text);
  const taken = new Set(merged.filter(({ isLabel }) => isLabel).map(({ part }) => part));
  return merged.map((token, index) => {
    const part =
      !token.part && startsLine(texts, index) && open.find(({ label }) => `${label}:` === token.text);
    if (!part || taken.has(part)) return token;
    taken.add(part);
    return { ...token, isLabel: true, opens: part };
  });
}

export interface TextMerge {
  /** Text ahead of every label goes to the first of these that has none. Empty parts may be filled. */
  parts: TextPart[];
  base?: string;
  theirs: string;
  ask: Ask;
}

/** Gives the parts that change, with their new text. */
export function mergeText({ parts, base, theirs, ask }: TextMerge): TextPart[] {
  const fallback = parts.find(({ label }) => !label) as TextPart;
  if (base !== undefined && isSameText(base, theirs)) return [];
  // Taken as it is, spacing and all, so that the file it came in can still be given back byte for byte.
  if (fallback.text === base && parts.every((part) => part === fallback || !isFilled(part.text)))
    return [{ ...fallback, text: theirs }];

  const ours = tokensOfParts(parts);
  const [ourWords, theirWords] = [ours.map(({ text }) => text), tokensOf(theirs.trim())];
  const edits =
    base === undefined
      ? differences(ourWords, theirWords)
      : editsBetween(tokensOf(base.trim()), ourWords, theirWords);
  const merged = edits
    .flatMap((edit, index) => [
      ours.slice(edits[index - 1]?.end ?? 0, edit.start),
      decided(edit, ours, fallback, ask),
    ])
    .concat([ours.slice(edits.at(-1)?.end ?? 0)])
    .flat();

  const texts = new Map<TextPart, string>();
  let current = fallback;
  for (const { text, opens, isLabel } of withTheirLabels(merged, parts)) {
    // A part that follows on a line of its own also ends with that line.
    current = opens ?? (current.follows && text.includes("\n") ? fallback : current);
    if (!isLabel) texts.set(current, (texts.get(current) ?? "") + text);
  }
  return parts
    .filter((part) => !isSameText(part.text, texts.get(part)))
    .map((part) => ({ ...part, text: texts.get(part)?.trim() ?? "" }));
}
