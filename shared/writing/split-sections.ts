import { withBlocks } from "../persona/blocks.ts";
import { isFilled, setField } from "../persona/body-fields.ts";
import {
  injectedText,
  isBlockPart,
  isDetailPart,
  joinParagraphs,
  withoutCompiledSections,
} from "../persona/injected-text.ts";
import { freeName } from "../persona/named.ts";
import type { PersonaDraft, SectionName } from "../persona/persona.ts";
import { shownPronouns } from "../persona/pronouns.ts";
import type { Detail } from "./section-labels.ts";
import { type Known, Sorter } from "./sorter.ts";
import { withoutJson } from "./split-json.ts";
import { withoutLabelled } from "./split-lines.ts";
import { withoutBracketed, withoutTagged } from "./split-markup.ts";

export interface Split extends Pick<Sorter, "sections">, Partial<Pick<Sorter, "details" | "blocks">> {
  /** Whatever has no other place. */
  content: string;
}

/** Sorts flat text. Only markup, and labels that a field's own name replaces, are left out. */
export function splitText(text: string, known: Known = {}): Split {
  const sorter = new Sorter(known);
  const rest = [withoutJson, withoutTagged, withoutBracketed, withoutLabelled].reduce(
    (remaining, without) => without(remaining, sorter),
    text.replace(/\r\n?/g, "\n"),
  );
  const { sections, details, blocks } = sorter;
  if (!isFilled([sections, details, blocks])) return { content: text, sections };
  return {
    content: rest.replace(/\n(?:[ \t]*\n){2,}/g, "\n\n").trim(),
    sections,
    ...(isFilled(details) && { details }),
    ...(blocks.length && { blocks }),
  };
}

/** Moves what the text says to the end of each section, into the details that are free, and into new blocks. */
export function splitIntoSections(
  draft: PersonaDraft,
  newId: () => string = () => crypto.randomUUID(),
): PersonaDraft {
  const { name, identity } = draft.body;
  const { content, sections, details, blocks } = splitText(
    withoutCompiledSections(draft.body.content, draft.body.sections),
    { ...identity, pronouns: shownPronouns(draft.body), name },
  );
  if (content === draft.body.content) return draft;
  let body = setField(draft.body, "content", content);
  for (const [section, text] of Object.entries(sections) as [SectionName, string][]) {
    const present = body.sections?.[section];
    if (present?.trim() !== text) body = setField(body, `sections.${section}`, joinParagraphs(present, text));
  }
  for (const [detail, value] of Object.entries(details ?? {}) as [Detail, string][])
    body = setField(body, `identity.${detail}`, value);
  for (const { label, text } of blocks ?? []) {
    const others = body.blocks ?? [];
    const free = freeName(
      label,
      others.map((block) => block.label),
    );
    body = withBlocks(body, [...others, { id: newId(), label: free, text, enabled: true }]);
  }
  // The text no longer stands for the whole persona, so what was taken out of it has to be sent.
  const { textMode: _ended, ...rest } = draft;
  return { ...rest, body, ...(details && { sendsDetails: true }) };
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
