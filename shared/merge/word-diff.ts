/** What changed between two texts, in stretches that a person would call one change. */
import { diffArrays } from "diff";
import { endsSentence, isBlank, isWord, plainForm, startsLine } from "./tokens.ts";

/** The old tokens from `start` to `end` became the new ones from `from` to `to`. */
export interface Hunk {
  start: number;
  end: number;
  from: number;
  to: number;
}

/** Unrelated texts take quadratic time; past this many edits, one simply replaces the other. */
const MOST_EDITS = 3000;
/** A stretch of at least this many words that keeps under this share of them was rewritten, not edited. */
const REWRITE = { words: 12, keptShare: 0.25 };
/** This many words between two longer changes survived by chance. */
const CHANCE_WORDS = 2;

const wordsIn = (tokens: string[], start: number, end: number): number =>
  tokens.slice(start, end).filter(isWord).length;

/** Gives the hunks of `span`, or nothing when they would be too many. */
function plainHunks(before: string[], after: string[], span: Hunk): Hunk[] | undefined {
  const parts = diffArrays(before.slice(span.start, span.end), after.slice(span.from, span.to), {
    maxEditLength: MOST_EDITS,
  });
  const hunks: Hunk[] = [];
  let [start, from] = [span.start, span.from];
  for (const { added, removed, count } of parts ?? []) {
    const [end, to] = [start + (added ? 0 : count), from + (removed ? 0 : count)];
    const last = hunks.at(-1);
    if (last?.end === start && last.to === from && (added || removed)) Object.assign(last, { end, to });
    else if (added || removed) hunks.push({ start, end, from, to });
    [start, from] = [end, to];
  }
  return parts && hunks;
}

function withoutCommonEnds(before: string[], after: string[], { start, end, from, to }: Hunk): Hunk {
  while (start < end && from < to && before[start] === after[from]) [start, from] = [start + 1, from + 1];
  while (start < end && from < to && before[end - 1] === after[to - 1]) [end, to] = [end - 1, to - 1];
  return { start, end, from, to };
}

function phrases(before: string[], after: string[], whole: Hunk): Hunk[] {
  const span = withoutCommonEnds(before, after, whole);
  if (span.start === span.end && span.from === span.to) return [];
  const hunks =
    span.start === span.end || span.from === span.to ? undefined : plainHunks(before, after, span);
  if (!hunks) return [span];
  const words = wordsIn(before, span.start, span.end);
  const kept = hunks.reduce((left, { start, end }) => left - wordsIn(before, start, end), words);
  const fewest = Math.min(words, wordsIn(after, span.from, span.to));
  if (fewest >= REWRITE.words && kept < fewest * REWRITE.keptShare) return [span];

  const sizeOf = ({ start, end, from, to }: Hunk): number =>
    Math.max(wordsIn(before, start, end), wordsIn(after, from, to));
  const joined: Hunk[] = [];
  for (const hunk of hunks) {
    const last = joined.at(-1);
    const gap = before.slice(last?.end, hunk.start);
    const survivors = gap.filter(isWord).length;
    const isChance = (previous: Hunk): boolean =>
      !survivors || (survivors <= CHANCE_WORDS && survivors < Math.min(sizeOf(previous), sizeOf(hunk)));
    if (last && !gap.some(endsSentence) && isChance(last))
      Object.assign(last, { end: hunk.end, to: hunk.to });
    else joined.push(hunk);
  }
  return joined;
}

/** The stretches between the `Label:` lines that both texts have, so that no rewrite runs across a label. */
function spansBetweenLabels(before: string[], after: string[]): Hunk[] {
  const labelsIn = (tokens: string[]): number[] =>
    tokens.flatMap((token, index) => (/.:$/.test(token) && startsLine(tokens, index) ? index : []));
  const [old, fresh] = [labelsIn(before), labelsIn(after)];
  const parts = diffArrays(
    old.map((index) => before[index]),
    fresh.map((index) => after[index]),
    { maxEditLength: MOST_EDITS },
  );
  const spans: Hunk[] = [];
  let [start, from, oldAt, freshAt] = [0, 0, 0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) {
      const [end, to] = [old[oldAt + step] as number, fresh[freshAt + step] as number];
      spans.push({ start, end, from, to });
      [start, from] = [end + 1, to + 1];
    }
    if (!added) oldAt += count;
    if (!removed) freshAt += count;
  }
  return [...spans, { start, end: before.length, from, to: after.length }];
}

function isBetweenSentences(tokens: string[], index: number): boolean {
  const [secondLast, last, next] = [tokens[index - 2], tokens[index - 1], tokens[index]];
  if (last === undefined || next === undefined || next.includes("\n")) return true;
  return endsSentence(last) ? !isBlank(next) : isBlank(last) && /[.!?…:]$/.test(secondLast ?? "");
}

/** An insertion or deletion often fits in several places. It is put where a sentence starts, if it can be. */
function slid(hunk: Hunk, before: string[], after: string[], [least, most]: [number, number]): Hunk {
  const isInsertion = hunk.start === hunk.end;
  if (!isInsertion && hunk.from !== hunk.to) return hunk;
  const [tokens, first, last] = isInsertion ? [after, hunk.from, hunk.to] : [before, hunk.start, hunk.end];
  let [left, right] = [0, 0];
  while (hunk.end + right < most && tokens[first + right] === tokens[last + right]) right++;
  while (hunk.start + left > least && tokens[first + left - 1] === tokens[last + left - 1]) left--;
  let by = right;
  while (by >= left && !isBetweenSentences(tokens, first + by)) by--;
  if (by < left) by = right;
  return { start: hunk.start + by, end: hunk.end + by, from: hunk.from + by, to: hunk.to + by };
}

export function hunksBetween(oldTokens: string[], newTokens: string[]): Hunk[] {
  const [before, after] = [oldTokens.map(plainForm), newTokens.map(plainForm)];
  return spansBetweenLabels(before, after).flatMap((span) => {
    const hunks = phrases(before, after, span);
    for (const [index, hunk] of hunks.entries()) {
      const room: [number, number] = [
        hunks[index - 1]?.end ?? span.start,
        hunks[index + 1]?.start ?? span.end,
      ];
      hunks[index] = slid(hunk, before, after, room);
    }
    return hunks;
  });
}
