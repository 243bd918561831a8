import { isWord, tokensOf } from "./tokens.ts";

/** From here up, two texts read as one and its edit. One sentence changed in three scores about 0.65. */
export const ALIKE = 0.5;

/** Each word with the one after it. Single words would make any two English texts look related. */
export function wordPairs(text: string): Set<string> {
  const words = tokensOf(text.normalize().toLowerCase()).filter(isWord);
  return new Set(["", ...words].map((word, index) => `${word} ${words[index] ?? ""}`));
}

export function sharedPairs(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const pair of one) if (other.has(pair)) shared++;
  return shared;
}

/** From 0 for unrelated texts to 1 for the same words in the same order. */
export function likeness(one: string, other: string): number {
  const [first, second] = [wordPairs(one), wordPairs(other)];
  return (2 * sharedPairs(first, second)) / (first.size + second.size);
}
