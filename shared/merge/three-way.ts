/** Finds what their side changed in a text, as edits to ours. */
import { sortBy, sumBy } from "es-toolkit";
import { endsSentence, isBlank, isSameText, isWord, plainForm } from "./tokens.ts";
import { type Hunk, hunksBetween } from "./word-diff.ts";

/** Our tokens from `start` to `end` would become `tokens`. */
export interface Edit {
  start: number;
  end: number;
  tokens: string[];
  isConflict: boolean;
}

type Change = Hunk & { isOurs: boolean };

/** A shorter insertion may well stand elsewhere in our text by chance. */
const TELLING_WORDS = 3;

const growthOf = (changes: Change[]): number =>
  sumBy(changes, ({ start, end, from, to }) => to - from - (end - start));

/** Changes that touch the same words, or that add words at the same point. */
function overlapping(changes: Change[]): { start: number; end: number; changes: Change[] }[] {
  const groups: ReturnType<typeof overlapping> = [];
  for (const change of sortBy(changes, ["start", "end"])) {
    const last = groups.at(-1);
    if (last && (change.start < last.end || change.end === last.start)) {
      last.changes.push(change);
      last.end = Math.max(last.end, change.end);
    } else groups.push({ start: change.start, end: change.end, changes: [change] });
  }
  return groups;
}

/** Two sentences added at one point do not get in each other's way. Two words in one sentence do. */
function bothAdded({ start, end, tokens }: Edit, ours: string[]): Edit | undefined {
  const [mine, theirs] = [ours.join("").trim(), tokens.join("").trim()];
  if (mine.startsWith(theirs)) return undefined;
  if (theirs.startsWith(mine)) return { start, end, tokens, isConflict: false };
  if (!ours.some(endsSentence) || !tokens.some(endsSentence)) return { start, end, tokens, isConflict: true };
  // What continues the paragraph goes ahead of what starts a new one.
  const at = ours[0]?.includes("\n") || ours.at(-1)?.includes("\n") ? start : end;
  return { start: at, end: at, tokens, isConflict: false };
}

export function editsBetween(base: string[], ours: string[], theirs: string[]): Edit[] {
  const changesBy = (side: string[]): Change[] =>
    hunksBetween(base, side).map((hunk) => ({ ...hunk, isOurs: side === ours }));
  const theirChanges = changesBy(theirs);
  if (!theirChanges.length) return [];
  const [baseText, ourText] = [base, ours].map((tokens) => plainForm(tokens.join(""))) as [string, string];
  const isOursAlready = (tokens: string[]): boolean => {
    const added = plainForm(tokens.join("")).trim();
    return (
      tokens.filter(isWord).length >= TELLING_WORDS &&
      ourText.split(added).length > baseText.split(added).length
    );
  };

  let [ourShift, theirShift] = [0, 0];
  return overlapping([...changesBy(ours), ...theirChanges]).flatMap((group): Edit | [] => {
    const mine = group.changes.filter(({ isOurs }) => isOurs);
    const [start, from] = [group.start + ourShift, group.start + theirShift];
    ourShift += growthOf(mine);
    theirShift += growthOf(group.changes) - growthOf(mine);
    const [end, tokens] = [group.end + ourShift, theirs.slice(from, group.end + theirShift)];
    const edit: Edit = { start, end, tokens, isConflict: false };
    const isInsertion = group.start === group.end;
    if (mine.length === group.changes.length || (isInsertion && isOursAlready(tokens))) return [];
    if (!mine.length) return edit;
    const [was, kept] = [base.slice(group.start, group.end), ours.slice(start, end)];
    if (isSameText(kept.join(""), tokens.join(""))) return [];
    // A change of spacing alone gives way, since some apps make those unasked.
    const words = (side: string[]): string => side.filter((token) => !isBlank(token)).join(" ");
    if (words(tokens) === words(was)) return [];
    if (words(kept) === words(was)) return edit;
    return isInsertion && base.length ? (bothAdded(edit, kept) ?? []) : { ...edit, isConflict: true };
  });
}

/** With no base there is no telling who changed what, so every difference is a conflict. */
export function differences(ours: string[], theirs: string[]): Edit[] {
  return hunksBetween(ours, theirs).flatMap(({ start, end, from, to }): Edit | [] => {
    const tokens = theirs.slice(from, to);
    if ([...ours.slice(start, end), ...tokens].every(isBlank)) return [];
    return { start, end, tokens, isConflict: ours.length > 0 };
  });
}
