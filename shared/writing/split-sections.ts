import { isFilled, setField } from "../persona/body-fields.ts";
import {
  injectedText,
  isBlockPart,
  isDetailPart,
  joinParagraphs,
  withoutCompiledSections,
} from "../persona/injected-text.ts";
import type { PersonaDraft, SectionName } from "../persona/persona.ts";
import { withoutLabelledSections } from "./split-lines.ts";
import { type Collect, withoutBracketedSections, withoutTaggedSections } from "./split-markup.ts";

export interface Split {
  /** Whatever belongs to no section. */
  content: string;
  sections: Partial<Record<SectionName, string>>;
}

/** Sorts flat text into sections. Only markup, and labels that a section's own name replaces, are left out. */
export function splitText(text: string): Split {
  const sections: Split["sections"] = {};
  const collect: Collect = (section, piece) => {
    if (isFilled(piece)) sections[section] = [sections[section], piece.trim()].filter(Boolean).join("\n");
  };
  const rest = [withoutTaggedSections, withoutBracketedSections, withoutLabelledSections].reduce(
    (remaining, without) => without(remaining, collect),
    text.replace(/\r\n?/g, "\n"),
  );
  if (!isFilled(sections)) return { content: text, sections };
  return { content: rest.replace(/\n(?:[ \t]*\n){2,}/g, "\n\n").trim(), sections };
}

/** Moves what the text says about each section to the end of that section. */
export function splitIntoSections(draft: PersonaDraft): PersonaDraft {
  const { content, sections } = splitText(withoutCompiledSections(draft.body.content, draft.body.sections));
  if (content === draft.body.content) return draft;
  let body = setField(draft.body, "content", content);
  for (const [name, text] of Object.entries(sections) as [SectionName, string][]) {
    const present = body.sections?.[name];
    if (present?.trim() !== text) body = setField(body, `sections.${name}`, joinParagraphs(present, text));
  }
  // The text no longer stands for the whole persona, so the sections have to be sent.
  const { textMode: _ended, ...rest } = draft;
  return { ...rest, body };
}

/** The reverse: one text, with each section as a labelled paragraph. */
export function mergeIntoText(draft: PersonaDraft): PersonaDraft {
  const { textMode: _ended, ...rest } = draft;
  const { sections: _merged, ...body } = draft.body;
  return {
    ...rest,
    body: { ...body, content: injectedText(rest, (part) => isBlockPart(part) || isDetailPart(part)) },
  };
}
