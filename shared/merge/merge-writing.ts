/** Merges what reaches the model: the text and the sections, whether the app holds them apart or as one. */
import { blockField, counterpartOf, withBlockChanged } from "../persona/blocks.ts";
import { type FieldPath, getField, isFilled, setField } from "../persona/body-fields.ts";
import {
  injectedParts,
  injectedText,
  isBlockPart,
  isDetailPart,
  joinParts,
  sectionParts,
  type TextPart,
  textParts,
} from "../persona/injected-text.ts";
import type { PersonaBody, PersonaDraft } from "../persona/persona.ts";
import { ALIKE, sharedPairs, wordPairs } from "./likeness.ts";
import { mergeText } from "./merge-text.ts";
import type { Sides } from "./sides.ts";
import { isSameText } from "./tokens.ts";

/** A block whose words were taken out of the text is switched off, and keeps them. */
function withPart(body: PersonaBody, { field, text }: TextPart): PersonaBody {
  const block = body.blocks?.find(({ id }) => blockField(id) === field);
  if (block) return withBlockChanged(body, block.id, isFilled(text) ? { text } : { enabled: false });
  if (field === "traits")
    return setField(
      body,
      field,
      text.split(",").flatMap((trait) => trait.trim() || []),
    );
  return setField(body, field as FieldPath, text);
}

export function withParts(draft: PersonaDraft, parts: TextPart[]): PersonaDraft {
  return { ...draft, body: parts.reduce(withPart, draft.body) };
}

/** Our parts that the copy's one text may hold: not the blocks that it has as blocks, but those switched off since. */
function partsSentAsText(ours: PersonaDraft, { base, theirs }: Sides, baseText = ""): TextPart[] {
  const { blocks: own = [] } = ours.body;
  const listed = [base, theirs].flatMap(
    (side) => side?.body.blocks?.map((block) => counterpartOf(block, own, side.body.blocks)) ?? [],
  );
  const blocks = own
    .filter((block) => !listed.includes(block))
    .map((block) => ({
      ...block,
      enabled: block.enabled || (isFilled(block.text) && baseText.includes(block.text.trim())),
    }));
  return textParts({ ...ours, body: { ...ours.body, blocks } });
}

const textAt = (draft: PersonaDraft | undefined, { field }: TextPart): string =>
  (draft && (getField(draft.body, field as FieldPath) as string | undefined)) ?? "";

const hasLabel = (text: string, { label }: TextPart): boolean =>
  label !== undefined && `\n${text}`.includes(`\n${label}:`);

/** A part written since the copy was made is not in it, and is best kept clear of their edits. */
function isFoldedInto(texts: string[], part: TextPart): boolean {
  if (part.field === "content" || !isFilled(part.text) || texts.some((text) => hasLabel(text, part)))
    return true;
  if (isDetailPart(part)) return false;
  const pairs = wordPairs(part.text);
  return texts.some((text) => sharedPairs(pairs, wordPairs(text)) >= pairs.size * ALIKE);
}

/** A text of ours that is their sections run together is first taken apart like theirs, so that like meets like. */
function shapedLike(ours: PersonaDraft, theirs: PersonaDraft): PersonaDraft {
  const parts = textParts(theirs).filter((part) => !isBlockPart(part) && !isDetailPart(part));
  const isRunTogether = parts.some((part) => isFilled(part.text) && hasLabel(ours.body.content, part));
  if (!isRunTogether || isFilled(ours.body.sections)) return ours;
  const edited = mergeText({ parts, base: joinParts(parts), theirs: ours.body.content, ask: () => "theirs" });
  return withParts(ours, [...parts, ...edited]);
}

export function mergeWriting(given: PersonaDraft, sides: Sides): PersonaDraft {
  const { base, theirs, onlyAdds, ask } = sides;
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
  const parts = partsSentAsText(ours, sides, baseText)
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
