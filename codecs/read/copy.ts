/** What the merge and the links need to know of a copy's format. */
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { sha256 } from "../carriers/bytes.ts";
import { isPng, splitPng } from "../carriers/png-chunks.ts";
import { Wire } from "../carriers/wire.ts";
import { CODECS } from "../registry.ts";

const inKeyOrder = (_key: string, value: unknown): unknown =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** A hash of all that a format would hold of this draft, its picture aside. */
export function printIn(format: string, draft: PersonaDraft): string {
  const values = CODECS.find(({ id }) => id === format)?.values(draft, new Wire(undefined)) ?? draft.body;
  return sha256(JSON.stringify([draft.body.name, values], inKeyOrder));
}

/** A hash of the picture alone, which stays the same when the card inside a PNG is edited. */
export function pixelPrint(picture: Uint8Array): string {
  if (!isPng(picture)) return sha256(picture);
  const pixels = splitPng(picture).chunks.filter(({ type }) => /^(IHDR|PLTE|IDAT|fdAT)$/.test(type));
  return sha256(Buffer.concat(pixels.map(({ data }) => data)));
}
