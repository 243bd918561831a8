import { sumBy } from "es-toolkit";
import type { Conflict } from "../../shared/merge/conflict.ts";
import { wordChanges } from "../ui/word-changes.ts";

/** Below this share of words in common, marking the differences would mark nearly everything. */
const LEAST_SHARED = 0.5;
/** A change this short is lost in its context unless it is marked whole. */
const LONGEST_PHRASE = 120;

export interface Run {
  text: string;
  isMarked: boolean;
}

/** Both sides of a conflict, with marks only where they help the eye: a rewrite has none. */
export function highlights({
  kind,
  ours,
  theirs,
  before,
  after,
}: Conflict): Record<"ours" | "theirs", Run[]> {
  const longest = Math.max(ours.length, theirs.length);
  const stretches = kind === "text" ? wordChanges(ours, theirs) : [];
  const shared = sumBy(stretches, (stretch) => (stretch.kind === "same" ? stretch.text.length : 0));
  if (shared < longest * LEAST_SHARED) {
    const isMarked = Boolean(before || after) && longest <= LONGEST_PHRASE;
    return { ours: [{ text: ours, isMarked }], theirs: [{ text: theirs, isMarked }] };
  }
  const without = (other: string): Run[] =>
    stretches.flatMap((stretch) =>
      stretch.kind === other ? [] : { text: stretch.text, isMarked: stretch.kind !== "same" },
    );
  return { ours: without("added"), theirs: without("removed") };
}
