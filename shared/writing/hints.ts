import type { Lens } from "../lenses/platform-fields.ts";
import { countOf } from "../library/wording.ts";
import { FIELD_LABELS, getField, isFilled, setField } from "../persona/body-fields.ts";
import { injectedParts, injectedText } from "../persona/injected-text.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { findGaps } from "./gaps.ts";
import type { Hint } from "./hint.ts";
import { macroHints } from "./macro-hints.ts";
import { PROSE_FIELDS, type ProseField } from "./prose-fields.ts";
import { mergeIntoText } from "./split-sections.ts";

/** A blurb is a line or two; past this it reads like the persona itself. */
const LONG_BRIEF = 240;
/** Shorter lines repeat by chance. */
const SHORTEST_REPEAT = 24;

function swapBriefAndText(draft: PersonaDraft): PersonaDraft {
  const { brief = "", content } = draft.body;
  return { ...draft, body: setField(setField(draft.body, "content", brief), "brief", content) };
}

function emptyHint(draft: PersonaDraft): Hint | undefined {
  if (isFilled(injectedText(draft))) return undefined;
  if (!isFilled(draft.body.brief))
    return { id: "empty", message: "An export would have no text for the model yet." };
  return {
    id: "only-brief",
    message: "An export would have no text for the model: the brief is never sent.",
    fix: { label: "Move the brief into the text", apply: swapBriefAndText },
  };
}

function swappedHint(draft: PersonaDraft): Hint | undefined {
  const { brief = "", content } = draft.body;
  const sent = injectedText(draft);
  const isLonger = brief.length > LONG_BRIEF && brief.length > sent.length * 2;
  const speaksToModel = /\{\{user\}\}/i.test(brief) && !sent.includes("{{") && brief.length > sent.length;
  if (!isFilled(content) || !(isLonger || speaksToModel)) return undefined;
  return {
    id: "swapped",
    message: "The brief and the text look swapped. Only the text reaches the model.",
    fix: { label: "Swap them", apply: swapBriefAndText },
  };
}

/** Whether this app would send the sections in place of the text. */
export function isTextDisplaced(draft: PersonaDraft, lens: Lens): boolean {
  if (!lens.sectionsReplaceText) return false;
  const { content, sections } = injectedParts(draft);
  return isFilled(content) && isFilled(sections);
}

function displacedHint(draft: PersonaDraft, lens: Lens): Hint | undefined {
  if (!isTextDisplaced(draft, lens)) return undefined;
  return {
    id: "displaced",
    message: `${lens.label} sends the sections in place of the text.`,
    fix: { label: "Merge them", apply: mergeIntoText },
  };
}

function longLines(text = ""): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_REPEAT);
}

function withoutLines(text: string, lines: string[], label: string): string {
  const remove = (rest: string, line: string): string => {
    const copy = [`${label}: ${line}`, `${line} `].find((form) => rest.includes(form)) ?? line;
    return rest.replace(copy, "");
  };
  return lines
    .reduce(remove, text)
    .replace(/(?:\r?\n){3,}/g, "\n\n")
    .trim();
}

/** A section keeps its words; the copy goes from the text, or from the earlier of two sections. */
function repeatHint(draft: PersonaDraft): Hint | undefined {
  const sent = { name: "", ...injectedParts(draft) };
  const pairs = PROSE_FIELDS.flatMap((copy, index) =>
    PROSE_FIELDS.slice(index + 1).map((kept): [ProseField, ProseField] => [copy, kept]),
  );
  for (const [copy, kept] of pairs) {
    const repeated = longLines(getField(sent, kept)).filter((line) => getField(sent, copy)?.includes(line));
    if (!repeated.length) continue;
    const apply = (present: PersonaDraft): PersonaDraft => {
      const text = getField({ name: "", ...injectedParts(present) }, copy) ?? "";
      return {
        ...present,
        body: setField(present.body, copy, withoutLines(text, repeated, FIELD_LABELS[kept])),
      };
    };
    return {
      id: `repeat ${copy} ${kept}`,
      message: `${FIELD_LABELS[copy]} repeats words from ${FIELD_LABELS[kept]}, so the model would get them twice.`,
      fix: { label: `Remove from ${FIELD_LABELS[copy]}`, apply },
    };
  }
  return undefined;
}

function gapHint(draft: PersonaDraft): Hint | undefined {
  const [first, ...others] = findGaps(injectedText(draft));
  if (!first) return undefined;
  const subject = others.length
    ? `${first.text} and ${countOf(others.length, "more gap")} are`
    : `${first.text} is`;
  return {
    id: "gaps",
    message: `${subject} still to be filled in. The model would read the brackets as typed.`,
  };
}

export function hintsFor(draft: PersonaDraft, lens: Lens): Hint[] {
  return [
    emptyHint(draft),
    swappedHint(draft),
    repeatHint(draft),
    displacedHint(draft, lens),
    ...macroHints(draft, lens),
    gapHint(draft),
  ].filter((hint) => hint !== undefined);
}
