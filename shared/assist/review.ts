/** A proposal set against the text as it is now, which may have been typed in since the model was asked. */
import { difference, intersection } from "es-toolkit";
import { editsBetween } from "../merge/three-way.ts";
import { isWord, tokensOf } from "../merge/tokens.ts";
import type { PersonaBody } from "../persona/persona.ts";
import { textAt } from "./fields.ts";
import type { ProposedField } from "./proposal.ts";

export interface Change {
  /** It outlasts typing elsewhere in the field. */
  key: string;
  removed: string;
  added: string;
  /** These words were changed meanwhile too, so it is shown and never made. */
  overlaps: boolean;
}

export interface FieldReview {
  field: string;
  title: string;
  /** The present text, with each change in its place. */
  pieces: (string | Change)[];
}

export const changesIn = ({ pieces }: FieldReview): Change[] =>
  pieces.filter((piece) => typeof piece !== "string");

function piecesOf(
  { field, before, after }: ProposedField,
  present: string | undefined,
): FieldReview["pieces"] {
  if (present === undefined) return [{ key: field, removed: "", added: after, overlaps: true }];
  const tokens = tokensOf(present);
  const pieces: FieldReview["pieces"] = [];
  const seen = new Map<string, number>();
  let position = 0;
  for (const edit of editsBetween(tokensOf(before), tokens, tokensOf(after))) {
    const [removed, added] = [tokens.slice(edit.start, edit.end).join(""), edit.tokens.join("")];
    const words = JSON.stringify([field, removed, added]);
    seen.set(words, (seen.get(words) ?? 0) + 1);
    const key = words + seen.get(words);
    pieces.push(tokens.slice(position, edit.start).join(""), {
      key,
      removed,
      added,
      overlaps: edit.isConflict,
    });
    position = edit.end;
  }
  return [...pieces, tokens.slice(position).join("")].filter(Boolean);
}

/** Leaves out the fields in which nothing would change. */
export function reviewOf(fields: ProposedField[], body: PersonaBody): FieldReview[] {
  return fields
    .map((proposed) => ({
      field: proposed.field,
      title: proposed.title,
      pieces: piecesOf(proposed, textAt(body, proposed.field)),
    }))
    .filter((review) => changesIn(review).length > 0);
}

const textWith = (pieces: FieldReview["pieces"], isMade: (change: Change) => boolean): string =>
  pieces
    .map((piece) => (typeof piece === "string" ? piece : isMade(piece) ? piece.added : piece.removed))
    .join("");

export const isTaken = ({ key, overlaps }: Change, declined: readonly string[]): boolean =>
  !overlaps && !declined.includes(key);

/**
 * What is moved comes as two changes, and taking only the one that removes it loses it. These are the macros, or with
 * `allWords` the words, that the text has now and the whole proposal keeps, but that the chosen changes do not.
 */
export function strandedBy(reviews: FieldReview[], declined: readonly string[], allWords: boolean): string[] {
  const wordsWith = (isMade: (change: Change) => boolean): string[] =>
    reviews
      .flatMap(({ pieces }) => tokensOf(textWith(pieces, isMade)))
      .filter((token) => (allWords ? isWord(token) : token.startsWith("{{")));
  const kept = intersection(
    [...new Set(wordsWith(() => false))],
    wordsWith(() => true),
  );
  return difference(
    kept,
    wordsWith((change) => isTaken(change, declined)),
  );
}

/** By field, the text with every change made that is neither declined nor overlaps. */
export function acceptedTexts(
  reviews: FieldReview[],
  declined: readonly string[] = [],
): Record<string, string> {
  return Object.fromEntries(
    reviews
      .filter((review) => changesIn(review).some((change) => isTaken(change, declined)))
      .map(({ field, pieces }) => [field, textWith(pieces, (change) => isTaken(change, declined))]),
  );
}
