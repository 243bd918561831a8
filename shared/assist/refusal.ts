import { APOLOGY } from "../llm/apology.ts";
import type { Reading } from "./reply-format.ts";

/** The part in which a model is told to say no, so that its language does not matter. */
export const DECLINED = "declined";

const WILL_NOT =
  "I(?:['’]m| am)? (?:can['’]?t|cannot|can not|won['’]t|will not|unable to|not able to|must decline)(?! help (?:but|myself)| find)";

/** How a reply that ignores the format says no. */
const REFUSAL = new RegExp(String.raw`^\W*(?:unfortunately\b|as an AI\b|${WILL_NOT}\b)`, "i");

/** Within a part it takes more, since a persona may well say “I can't swim”. */
const REFUSAL_IN_PART = new RegExp(
  String.raw`\bas an AI\b|\b${WILL_NOT} (?:help (?:you )?with|assist|comply|fulfil|(?:do|(?:re)?write|translate) th(?:is|at)[.,]|[^.\n]{0,40}\b(?:request|content)\b)`,
  "i",
);

const OPENS_WITH_APOLOGY = new RegExp(
  String.raw`^\P{L}*(?:Title:\P{L}*)?(?:(?:I['’]m |I am )?sorry\b|I apologi[sz]e|${APOLOGY})`,
  "iu",
);

const QUOTED_LENGTH = 200;

/** The model's words, if they are a refusal. One that is neither marked nor known by its wording is left to `doubtAbout`. */
export function refusalIn({ parts, answer }: Reading, material: string): string | undefined {
  const says = (text: string, pattern: RegExp): boolean => {
    const found = pattern.exec(text.slice(0, QUOTED_LENGTH))?.[0];
    return found !== undefined && !material.includes(found);
  };
  // The writer's own apology may come back in another language.
  const mayApologise = material.split("\n").some((line) => OPENS_WITH_APOLOGY.test(line));
  const refuses = ({ tag, text }: Reading["parts"][number]): boolean =>
    tag === DECLINED ||
    says(text, REFUSAL_IN_PART) ||
    (tag === "none" && says(text, REFUSAL)) ||
    (!mayApologise && OPENS_WITH_APOLOGY.test(text));
  // A small model may copy the marker after work that it has done.
  const said = parts.filter(
    ({ tag }) => tag !== DECLINED || parts.every((other) => other.tag === DECLINED || !other.text),
  );
  const refusal = (said.length ? said : [{ tag: "none", text: answer }]).find(refuses);
  return refusal?.text.replace(/\s+/g, " ").slice(0, QUOTED_LENGTH);
}
