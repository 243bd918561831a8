/** Merges what reaches the model: the text and the sections, whether the app holds them apart or as one. */
import { type FieldPath, getField, isFilled, setField } from "../persona/body-fields.ts";
import {
  injectedParts,
  injectedText,
  joinParts,
  sectionParts,
  type TextPart,
  textParts,
} from "../persona/injected-text.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { ALIKE, sharedPairs, wordPairs } from "./likeness.ts";
import { mergeText } from "./merge-text.ts";
import type { Sides } from "./sides.ts";
import { isSameText } from "./tokens.ts";

export function withParts(draft: PersonaDraft, parts: TextPart[]): PersonaDraft {
  const body = parts.reduce((body, { field, text }) => setField(body, field as FieldPath, text), draft.body);
  return { ...draft, body };
}

const textAt = (draft: PersonaDraft | undefined, { field }: TextPart): string =>
  (draft && (getField(draft.body, field as FieldPath) as string | undefined)) ?? "";

const hasLabel = (text: string, { label }: TextPart): boolean =>
  label !== undefined && `\n${text}`.includes(`\n${label}:`);

/** A part written since the copy was made is not in it, and is best kept clear of their edits. */
function isFoldedInto(texts: string[], part: TextPart): boolean {
  if (part.field === "content" || !isFilled(part.text) || texts.some((text) => hasLabel(text, part)))
    return true;
  const pairs = wordPairs(part.text);
  return texts.some((text) => sharedPairs(pairs, wordPairs(text)) >= pairs.size * ALIKE);
}

/** A text of ours that is their sections run together is first taken apart like theirs, so that like meets like. */
function shapedLike(ours: PersonaDraft, theirs: PersonaDraft): PersonaDraft {
  const parts = textParts(theirs);
  const isRunTogether = parts.some((part) => isFilled(part.text) && hasLabel(ours.body.content, part));
  if (!isRunTogether || isFilled(ours.body.sections)) return ours;
  const edited = mergeText({ parts, base: joinParts(parts), theirs: ours.body.content, ask: () => "theirs" });
  return withParts(ours, [...parts, ...edited]);
}

export function mergeWriting(given: PersonaDraft, { base, theirs, onlyAdds, ask }: Sides): PersonaDraft {
  const isSame = !theirs.textMode && !given.textMode && isSameText(injectedText(given), injectedText(theirs));
  if (!base && isSame && !onlyAdds) return given;
  const ours = base ? given : shapedLike(given, theirs);
  const sections = sectionParts(ours.body);
  const hasSectionsOfItsOwn = [base, theirs].some((side) => isFilled(side?.body.sections));

  // RoleCall's envelope holds the sections twice. Once the copy in its text is edited, it reads as text alone.
  const isFlattened =
    theirs.textMode &&
    !(base ?? ours).textMode &&
    sections.some((part) => hasLabel(theirs.body.content, part));
  const apart = hasSectionsOfItsOwn
    ? sections.filter((part) => isFilled([textAt(base, part), textAt(theirs, part)]))
    : [];
  const baseText = base && (isFlattened ? injectedText(base) : injectedParts(base).content);
  const theirText = injectedParts(theirs).content;
  const parts = textParts(ours)
    .filter(({ field }) => isFlattened || !apart.some((part) => part.field === field))
    .filter((part) => isFoldedInto([baseText ?? "", theirText], part));
  let merged =
    onlyAdds && !isFilled(theirText)
      ? ours
      : withParts(ours, mergeText({ parts, base: baseText, theirs: theirText, ask }));

  for (const section of apart) {
    const part = { ...section, label: undefined, text: textAt(merged, section) };
    const texts = { base: base && textAt(base, part), theirs: textAt(theirs, part) };
    merged = withParts(merged, mergeText({ parts: [part], ...texts, ask }));
  }
  const hasSwitched = base && !isFlattened && theirs.textMode !== base.textMode;
  return hasSwitched ? { ...merged, textMode: theirs.textMode } : merged;
}
