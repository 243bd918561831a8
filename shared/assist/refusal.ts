import type { Reading } from "./reply-format.ts";

const WILL_NOT =
  "I(?:['’]m| am)? (?:can['’]?t|cannot|can not|won['’]t|will not|unable to|not able to|must decline)(?! help (?:but|myself))";

/** How a reply that ignores the format says no. */
const REFUSAL = new RegExp(
  String.raw`^\W*(?:(?:I['’]m |I am )?sorry\b|I apologi[sz]e|unfortunately\b|as an AI\b|${WILL_NOT}\b)`,
  "i",
);

/** Within a part it takes more, since a persona may well say “I can't swim”. */
const REFUSAL_IN_PART = new RegExp(
  String.raw`\bas an AI\b|\b${WILL_NOT} (?:help (?:you )?with|assist|comply|fulfil|[^.\n]{0,40}\b(?:request|content)\b)`,
  "i",
);

const QUOTED_LENGTH = 200;

/** The model's words, if they are a refusal in English. One in another language fails as a malformed reply. */
export function refusalIn({ parts, answer }: Reading, material: string): string | undefined {
  const says = (text: string, pattern: RegExp): boolean => {
    const found = pattern.exec(text.slice(0, QUOTED_LENGTH))?.[0];
    return found !== undefined && !material.includes(found);
  };
  const refusal = parts.length
    ? parts.find(({ text }) => says(text, REFUSAL_IN_PART))?.text
    : [answer].find((text) => says(text, REFUSAL) || says(text, REFUSAL_IN_PART));
  return refusal?.replace(/\s+/g, " ").slice(0, QUOTED_LENGTH);
}
