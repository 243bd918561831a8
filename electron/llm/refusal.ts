/** Tells a description from what a model writes in place of one. A description that only hedges is still one. */
import { APOLOGY } from "../../shared/llm/apology.ts";

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "iu");

const PICTURES = String.raw`(?:images?|pictures?|photo(?:graph)?s?|visuals?|visual (?:content|input|data)|attachments?|references?|board)\b`;
/** What may stand between a verb and the pictures, when they are its object. */
const WHICH = `(?:(?:any|an?|the|these|those|this|that|your|such|actual|attached|provided|uploaded|appearance|vibe) )*`;
const LOOK = "(?:see|view|access|open|load|process|analy[sz]e|interpret|perceive|receive|find|look at)";
const NOT = String.raw`(?:\b(?:cannot|not|unable|no way)|n't)`;
const GIVEN = "(?:provided|attached|included|shared|uploaded|supplied|received|available|given|sent)";

/** The pictures never reached the model, so whatever else it says is invented. */
const BLIND = anyOf(
  String.raw`${NOT} (?:\w+ ){0,4}?${LOOK}(?:ing)?(?:,? (?:or |and )?\w+)?? ${WHICH}${PICTURES}(?! (?:clearly|well|very|in detail|of|showing))`,
  String.raw`\b(?:no|n't any|not any) ${WHICH}(?:${PICTURES} ?)+(?:(?:was|were|is|are|has|have|been|seems?|to|be) )*(?:${GIVEN}|describe|here|in your)`,
  String.raw`\b(?:there (?:is|are|were|was)|I see) no ${WHICH}${PICTURES}(?:$|[.,;])`,
  String.raw`${PICTURES} (?:\w+ ){0,2}?(?:failed to|\w*${NOT}) (?:been |be )?(?:load|come through|came through|${GIVEN}|visible to me)`,
  String.raw`\byou (?:\w+ ){0,2}(?:\w*${NOT}|forgot(?:ten)? to) (?:attach|include|upload|provide|share)`,
  String.raw`\b(?:I'm|I am|as) (?:just |only )?an? (?:text-(?:based|only)|(?:AI |large )?language model)`,
);

/** It turns the task down. "I can't describe her face" turns down only a part. */
const DECLINES = anyOf(
  String.raw`(?:\bI\b.{0,30}?${NOT}|^(?:cannot|can't|unable|not able)) (?:\w+ ){0,3}?(?:help|assist|comply|fulfil|provid|describ|do (?:that|this)|continu|generat|creat|engag)\w*(?!\w| (?:her|his|their) \w| (?:with |an? |any )?(?:identi|name))`,
  String.raw`\bI (?:must|have to|will have to) (?:\w+ )?(?:decline|refuse)`,
  String.raw`\b(?:violates?|against|due to) (?:\S+ ){0,2}(?:content|usage|safety|my|our) (?:polic(?:y|ies)|guidelines)`,
  `^(?:${APOLOGY})`,
  "^(?:no puedo|je ne peux pas|ich kann (?:keine|leider)|não (?:consigo|posso)|non posso|я не (?:могу|вижу))(?!\\p{L})",
  "^我(?:无法|無法|不能|看不到)",
);

/** Says nothing of the pictures: talk of the model or to the user, or a word that fills the gap. */
const ASIDE = anyOf(
  String.raw`^(?:(?:I'm |I am )?(?:so |very |really )?sorry|(?:my )?apologies|unfortunately|sadly|regrettably|however)(?:$|[,.!]| (?:I|for|but|about)\b)`,
  `^(?:as an AI|please|(?:if|once|could|can|would) you|feel free|let me know|is there anything|without (?:the |any |an? )?${PICTURES})`,
  String.raw`^I\b(?! (?:can |do )?(?:see|notice|observe) (?!no\b)).*(?:${NOT}|\b(?:no\b|apolog|afraid|happy to|glad to|help|need|describe))`,
  `^(?:cannot|can't|unable to|not able to) (?:be )?(?:determin|tell|say|see|identif)`,
  String.raw`^\W*(?:unspecified|unknown|unavailable|none|n/a|not (?:specified|applicable|visible|${GIVEN})|no description(?: ${GIVEN})?)(?:\W*$| *[(–—-])`,
  String.raw`^[\p{P}\s]*$`,
);

function clausesOf(text: string): string[] {
  return (
    text
      .replaceAll("’", "'")
      // Words on a shirt or a sign are not the model's own.
      .replace(/(?<=[\p{L},:] )["“][^"“”\n]*["”]/gu, "…")
      .split(/(?<=[.!?:;])\s+|(?<=[。！？])|\n|,? (?:but|though|although) /i)
      // Once the apology is off, what follows it may well describe.
      .flatMap((clause) => clause.split(/(?<=^\W*(?:unfortunately|sadly|however|(?:I'm )?sorry),) /i))
      .map((clause) => clause.replace(/^[\s*_([>"“]+/, "").trim())
  );
}

/** `absent` is a role that has no pictures, which a model may rightly point out. */
export function saysItSawNothing(text: string, absent?: string): boolean {
  return clausesOf(text).some(
    (clause) => BLIND.test(clause) && !(absent && clause.toLowerCase().includes(absent)),
  );
}

/** Whether the text turns the task down before it has described anything, or never describes. */
export function isRefusal(text: string): boolean {
  const first = clausesOf(text).find((clause) => DECLINES.test(clause) || !ASIDE.test(clause));
  return first === undefined || DECLINES.test(first);
}
