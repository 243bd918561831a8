/** From a reply to new texts for the fields that were asked for. */
import { findMacros } from "../lenses/macros.ts";
import { StudioError } from "../studio-error.ts";
import { isOneLine } from "./fields.ts";
import { type Plan, type Slot, slotText, type Written } from "./plan.ts";
import { type Reading, unwrapped } from "./reply-format.ts";
import { likeness, namesIn } from "./survival.ts";
import { TASKS } from "./tasks.ts";

/** A reply with no marker counts as the text only if it has this much in common with it. */
const RECOGNISABLE_SHARE = 0.4;
const NOT_PROSE = /^(?:\{\s*"|\[\s*[{"]|<(?:!|html))/i;
/** In place of a text: a word for "nothing new", or the hint from the form that the model was shown. */
const PLACEHOLDER =
  /^[([<*]*(unchanged|no changes?|same as before|empty|none|n\/a|\.{3}|…)[.)\]>*]*$|^\([^()]{1,30}\)$/i;

/** A fault that the model may mend if it is told of it. */
export const badReply = (message: string): StudioError => new StudioError("bad-reply", message);
export const malformed = (): StudioError => badReply("The reply was not in the form that was asked for.");

function isRecognisable(text: string, { text: old }: Slot, name: string): boolean {
  if (NOT_PROSE.test(text) && !NOT_PROSE.test(old)) return false;
  const marks = [...findMacros(old).map((macro) => macro.text), ...namesIn(old, name)];
  return marks.some((mark) => text.includes(mark)) || likeness(text, old) >= RECOGNISABLE_SHARE;
}

/** Small models often answer for a single field with its bare text. */
function partsOf({ slots, draft }: Plan, { parts, answer, hasMarkers }: Reading): Reading["parts"] {
  const [only, ...others] = slots;
  if (hasMarkers || parts.length || !only || others.length) return parts;
  const text = unwrapped(answer, only.text);
  return isRecognisable(text, only, draft.body.name) ? [{ tag: only.tag, text }] : [];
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
    else if (part) written[field] = isOneLine(field) ? asOneLine(part.text) : part.text;
  }
  if (!parts.some(({ text }) => text && !PLACEHOLDER.test(text))) throw malformed();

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
