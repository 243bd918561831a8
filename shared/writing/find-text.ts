import { escapeRegExp } from "es-toolkit";
import { z } from "zod";

export const textQuery = z.object({
  find: z.string().min(1).max(1000).describe("Plain text: no character is special"),
  matchCase: z.boolean().default(false),
  wholeWord: z.boolean().default(false),
});
export type TextQuery = z.infer<typeof textQuery>;

export const textHit = z.object({
  hit: z.string().describe("Names this hit for as long as the words around it stay the same"),
  id: z.string().describe("The persona"),
  name: z.string(),
  place: z.string().describe("The field, block or variant, in words"),
  isShared: z.boolean().describe("It is in a shared block, so it changes in every persona that has that"),
  before: z.string(),
  match: z.string(),
  after: z.string(),
});
export type TextHit = z.infer<typeof textHit>;

export interface Match extends Pick<TextHit, "before" | "match" | "after"> {
  from: number;
}

const CONTEXT = 40;
/** Scripts without spaces have no word ends to look for. */
const WORD = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_]`;

export function matcher({ find, matchCase, wholeWord }: TextQuery): (text: string) => Match[] {
  const literal = escapeRegExp(find).replace(/\r?\n/g, "\\r?\\n");
  const pattern = new RegExp(
    wholeWord ? `(?<!${WORD})${literal}(?!${WORD})` : literal,
    matchCase ? "gu" : "giu",
  );
  // The edge of the context may cut an emoji in two.
  const whole = (context: string): string => context.replace(/\p{Cs}/gu, "");
  return (text) =>
    Array.from(text.matchAll(pattern), ({ 0: match, index: from }) => ({
      from,
      match,
      before: whole(text.slice(Math.max(0, from - CONTEXT), from)),
      after: whole(text.slice(from + match.length, from + match.length + CONTEXT)),
    }));
}

/** A hit's context for reading: where it was cut, it loses the piece of a word and gains an ellipsis. */
export function readableContext({ before, after }: Pick<TextHit, "before" | "after">): [string, string] {
  // One short, where half an emoji was dropped.
  const isCut = (context: string): boolean => context.length >= CONTEXT - 1;
  return [
    isCut(before) ? `…${before.replace(/^\S{0,20}\s/, "")}` : before,
    isCut(after) ? `${after.replace(/\s\S{0,20}$/, "")}…` : after,
  ];
}

export function withMatchesReplaced(text: string, matches: Match[], replacement: string): string {
  let [result, position] = ["", 0];
  for (const { from, match } of matches) {
    result += text.slice(position, from) + replacement;
    position = from + match.length;
  }
  return result + text.slice(position);
}
