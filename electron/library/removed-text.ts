/** Finds the text that a save takes away, wherever in the draft it was and whatever took its place. */
import { range, sumBy } from "es-toolkit";

/** Long enough not to turn up elsewhere by chance. */
const PIECE_LENGTH = 20;
/** Each piece is searched for, so a long change is cut into longer pieces. */
const MAX_PIECES = 100;

export interface Piece {
  length: number;
  /** The piece with the text before it, and with the text after it: one side may be gone already. */
  probes: string[];
}

function* textsIn(value: unknown, path = ""): Generator<[path: string, text: string]> {
  if (typeof value === "string") yield [path, value];
  else if (value && typeof value === "object")
    // An item is followed by its id, so that moving it is no change to it or to its neighbours.
    for (const [key, inner] of Object.entries(value)) yield* textsIn(inner, `${path}/${inner?.id ?? key}`);
}

function changedPieces(before: string, after: string): Piece[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const end = before.length - tail;
  const step = Math.max(PIECE_LENGTH, Math.ceil((end - start) / MAX_PIECES));
  return range(start, end, step).map((from) => {
    const to = Math.min(from + step, end);
    const slices = [before.slice(Math.max(0, to - step), to), before.slice(from, from + step)];
    // At either end of a text one of them is short, and would be found anywhere.
    const longest = Math.max(...slices.map(({ length }) => length));
    return { length: to - from, probes: slices.filter(({ length }) => length === longest) };
  });
}

export function heldBy(draft: unknown): (piece: Piece) => boolean {
  const texts = [...textsIn(draft)];
  return ({ probes }) => probes.some((probe) => texts.some(([, text]) => text.includes(probe)));
}

/** Text that only moved, within a field or to another, is not removed. */
export function removedPieces(before: unknown, after: unknown): Piece[] {
  const [now, stays] = [new Map(textsIn(after)), heldBy(after)];
  return [...textsIn(before)]
    .flatMap(([path, text]) => changedPieces(text, now.get(path) ?? ""))
    .filter((piece) => !stays(piece));
}

export function lengthOf(pieces: Piece[]): number {
  return sumBy(pieces, ({ length }) => length);
}
