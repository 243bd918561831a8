/** From a reply to new texts for the fields that were asked for. */
import { countBy } from "es-toolkit";
import { findMacros, replaceMacros } from "../lenses/macros.ts";
import { StudioError } from "../studio-error.ts";
import { isOneLine } from "./fields.ts";
import { type Plan, type Slot, slotText, type Written } from "./plan.ts";
import { DECLINED } from "./refusal.ts";
import type { Reading } from "./reply-format.ts";
import { likeness, namesIn } from "./survival.ts";
import { TASKS } from "./tasks.ts";
import { unwrapped, withoutLeadIn } from "./unwrap.ts";

/** A reply with no marker counts as the text only if it has this much in common with it. */
const RECOGNISABLE_SHARE = 0.4;
const NOT_PROSE = /^(?:\{\s*"|\[\s*[{"]|<(?:!|html))/i;
/** In place of a text: a word for "nothing new", or the hint from the form that the model was shown. */
const PLACEHOLDER =
  /^[([<*]*(unchanged|no changes?|same as before|empty|none|n\/a|\.{3}|…)[.)\]>*]*$|^\([^()]{1,30}\)$/i;

/** A model may stand this in for text that it did not bother to copy. */
const ELISION =
  /[([][^()[\]\n]{0,40}\b(?:unchanged|remains the same|same as (?:before|above|original)|rest of (?:the )?(?:text|description))\b[^()[\]\n]{0,40}[)\]]/i;
const MOST_REPEATS = 4;
/** These mean something else, so they are never a changed label. */
const OTHER_TAGS =
  /^(?:facts|background|lore|board|interview|passage|name|brief|tagline|text|appearance|body|personality|quirks|history|block.*)$/;

/** A fault that the model may mend if it is told of it. */
export const badReply = (message: string): StudioError => new StudioError("bad-reply", message);
export const malformed = (): StudioError => badReply("The reply was not in the form that was asked for.");

function isRecognisable(text: string, { text: old }: Slot, name: string): boolean {
  if (NOT_PROSE.test(text) && !NOT_PROSE.test(old)) return false;
  const marks = [...findMacros(old).map((macro) => macro.text), ...namesIn(old, name)];
  return marks.some((mark) => text.includes(mark)) || likeness(text, old) >= RECOGNISABLE_SHARE;
}

/** Small models often answer for a single field with its bare text, and translate or reword the labels. */
function partsOf(
  { slots, draft }: Plan,
  { parts, everyPart, answer, hasMarkers }: Reading,
): Reading["parts"] {
  const isInOrder =
    everyPart.length === slots.length &&
    everyPart.every(
      ({ tag }, index) => tag === slots[index]?.tag || !(OTHER_TAGS.test(tag) || tag === DECLINED),
    );
  const [only, ...others] = slots;
  if (!only || others.length)
    return isInOrder ? slots.map(({ tag }, index) => ({ tag, text: everyPart[index]?.text ?? "" })) : parts;
  if (parts.length || (hasMarkers && !isInOrder)) return parts;
  const text = everyPart[0]?.text ?? unwrapped(withoutLeadIn(answer, only.text), only.text);
  return isRecognisable(text, only, draft.body.name) ? [{ tag: only.tag, text }] : [];
}

/** Not every app reads `{{ user }}`, so a macro that was only spaced out gets the writer's spelling back. */
function withMacrosAsTyped(text: string, old: string): string {
  return replaceMacros(text, ({ text: typed }) =>
    old.includes(typed) ? undefined : typed.replace(/^\{\{\s*(\w+)\s*\}\}$/, "{{$1}}"),
  );
}

const mostRepeats = (text: string): number =>
  Math.max(
    0,
    ...Object.values(countBy(text.match(/[^\s.!?。][^.!?。\n]{7,}/g) ?? [], (sentence) => `>${sentence}`)),
  );

function checkWhole(before: string, after: string): void {
  if (ELISION.test(after) && !ELISION.test(before))
    throw badReply("The reply skipped some of the text, and put a remark in its place.");
  if (mostRepeats(after) > mostRepeats(before) + MOST_REPEATS)
    throw badReply("The reply kept repeating itself.");
}

export const breaksOff = (text: string): boolean => /[\p{L}\p{N},{]$/u.test(text);
const asOneLine = (text: string): string =>
  (text.split("\n")[0] ?? "").replace(/^["“*_]+(.*?)["”*_]+$/, "$1").trim();

export function readFields(plan: Plan, reading: Reading): Written {
  const { slots, request } = plan;
  const parts = partsOf(plan, reading);
  const written: Written = {};
  for (const { tag, field, text: old } of slots) {
    const part = parts.findLast((each) => each.tag === tag && each.text);
    if (part && PLACEHOLDER.test(part.text)) written[field] = old;
    else if (part)
      written[field] = withMacrosAsTyped(isOneLine(field) ? asOneLine(part.text) : part.text, old);
  }
  if (!parts.some(({ text }) => text && !PLACEHOLDER.test(text))) throw malformed();
  for (const { field, text } of slots) checkWhole(text, written[field] ?? text);

  // Some servers give no reason for stopping, and then this is the only sign of a reply that was cut off.
  const last = slots.find(({ tag }) => tag === parts.at(-1)?.tag);
  if (
    !reading.hasEnd &&
    last &&
    !isOneLine(last.field) &&
    !breaksOff(last.text) &&
    breaksOff(written[last.field] ?? "")
  )
    throw badReply("The reply broke off in the middle of a sentence.");

  // Loose text that has all found a section leaves nothing behind.
  if (
    request.task === "sort" &&
    PLACEHOLDER.test(parts.findLast(({ tag }) => tag === "text")?.text || "none")
  ) {
    const sorted = { ...written, content: "" };
    if (slotText(slots, sorted) !== slotText(slots, { content: "" })) return sorted;
  }
  const missing = slots.filter(({ field }) => !(field in written) && !isOneLine(field));
  if (TASKS[request.task].needsEveryField && missing.length)
    throw badReply(`The reply left out ${missing.map(({ tag }) => tag).join(", ")}.`);
  return written;
}
