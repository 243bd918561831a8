/** Which texts a task works on. A reply can change these and no others. */
import { minBy } from "es-toolkit";
import { findMacros, swapCharAndUser } from "../lenses/macros.ts";
import { pasteText } from "../lenses/paste-text.ts";
import { countOf } from "../library/wording.ts";
import { isFilled } from "../persona/body-fields.ts";
import { injectedText, joinParagraphs, textParts } from "../persona/injected-text.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { StudioError } from "../studio-error.ts";
import { matcher } from "../writing/find-text.ts";
import { PROSE_FIELDS } from "../writing/prose-fields.ts";
import { blockAt, fieldsOf, findField, textAt, titleAt, withTexts } from "./fields.ts";
import { type AssistRequest, missingInput, TASKS } from "./tasks.ts";

export interface Slot {
  field: string;
  /** What the model calls it. It is never the user's text. */
  tag: string;
  title: string;
  /** What the model is given, with plain line ends. */
  text: string;
  /** The rest of the field, which stays as it is. */
  around: [before: string, after: string];
}

export interface Plan {
  request: AssistRequest;
  /** With its variant resolved. */
  draft: PersonaDraft;
  slots: Slot[];
  notes: string[];
}

/** New texts for a plan's slots, by field. */
export type Written = Record<string, string>;

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");

const TAGLINE = "identity.tagline";

function sentFields(draft: PersonaDraft): string[] {
  const sent = textParts(draft).flatMap(({ field, text }) => (isFilled(text) ? field : []));
  return fieldsOf(draft.body).filter((field) => sent.includes(field));
}

function wholeFields(draft: PersonaDraft, { task }: AssistRequest): string[] {
  const { body, textMode } = draft;
  if (task === "sort") return isFilled(body.content) ? [...PROSE_FIELDS] : [];
  if (TASKS[task].kind === "draft") {
    const prose = textMode && isFilled(body.content) ? ["content"] : PROSE_FIELDS.slice(1);
    return [...(isFilled(body.name) ? [] : ["name"]), TAGLINE, ...prose];
  }
  const hasTagline = (task === "translate" || task === "variant") && isFilled(body.identity?.tagline);
  return [...(hasTagline ? [TAGLINE] : []), ...sentFields(draft)];
}

/** Space at the edges belongs to the text around, so that a reply cannot run into its neighbours. */
function cut(text: string, passage: AssistRequest["passage"]): Pick<Slot, "text" | "around"> | undefined {
  const find = withPlainLineEnds(passage?.text ?? text).trim();
  const from = passage
    ? minBy(find ? matcher({ find, matchCase: true, wholeWord: false })(text) : [], (hit) =>
        Math.abs(hit.from - passage.at),
      )?.from
    : text.indexOf(find);
  if (from === undefined) return undefined;
  return { text: find, around: [text.slice(0, from), text.slice(from + find.length)] };
}

/** A card that was imported as a persona has had its macros swapped already; one that was pasted has not. */
function speaksOfChar(slots: Slot[]): boolean {
  const spellings = slots.flatMap(({ text }) => findMacros(text)).map(({ spelling }) => spelling);
  const count = (pattern: RegExp): number => spellings.filter((spelling) => pattern.test(spelling)).length;
  const [char, user] = [count(/^\W+(char|bot)\W+$/), count(/^\W+user\W+$/)];
  return (
    char > user || (char === user && !spellings.find((each) => /char|bot|user/.test(each))?.includes("user"))
  );
}

export function planFor(draft: PersonaDraft, asked: AssistRequest): Plan {
  const { body } = draft;
  const { label, kind, isWhole } = TASKS[asked.task];
  const missing = missingInput(asked);
  if (missing) throw new StudioError("usage", missing);
  if (isWhole && asked.field !== undefined)
    throw new StudioError("usage", `“${label}” works on the whole persona, and takes no field.`);
  if (asked.passage && asked.field === undefined)
    throw new StudioError("usage", "A passage needs its field.");

  const request = { ...asked, field: asked.field === undefined ? undefined : findField(body, asked.field) };
  const all = request.field ? [request.field] : wholeFields(draft, request);
  // A change to one of these would reach other personas, so it is made only when asked for by name.
  const shared = request.field || kind === "read" ? [] : all.filter((field) => blockAt(body, field)?.shared);
  const fields = all.filter((field) => !shared.includes(field));
  const blocks = fields.filter((field) => blockAt(body, field));
  const slots = fields.map((field): Slot => {
    const title = titleAt(body, field);
    const part = cut(withPlainLineEnds(textAt(body, field) ?? ""), request.passage);
    if (!part) throw new StudioError("not-found", `That passage is not in ${title}.`);
    const tag = blocks.includes(field) ? `block-${blocks.indexOf(field) + 1}` : title.toLowerCase();
    return { field, title, tag: request.passage ? "passage" : tag, ...part };
  });
  if (kind !== "draft" && !slots.some(({ text }) => text)) {
    const where = request.field
      ? titleAt(body, request.field)
      : asked.task === "sort"
        ? "Text"
        : "This persona";
    throw new StudioError("invalid-input", `${where} has no text of its own to work on yet.`);
  }
  const swaps = request.task === "from-character" && speaksOfChar(slots);
  return {
    request,
    draft,
    slots: swaps ? slots.map((slot) => ({ ...slot, text: swapCharAndUser(slot.text) })) : slots,
    notes: shared.length ? [`Left out ${countOf(shared.length, "block")} that other personas share.`] : [],
  };
}

/** The whole of each field that was written, with the line ends that it had. */
export function fieldTexts({ draft, slots }: Plan, written: Written): Record<string, string> {
  const entries = slots.flatMap(({ field, around: [before, after] }) => {
    if (written[field] === undefined) return [];
    const text = before + written[field] + after;
    return [[field, textAt(draft.body, field)?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text]];
  });
  return Object.fromEntries(entries);
}

/** The slots' texts as one, with what was written in their place. */
export const slotText = (slots: Slot[], written: Written = {}): string =>
  joinParagraphs(...slots.map(({ field, text }) => written[field] ?? text));

/** What a budget counts: the passage, the field, or all that the persona sends. */
export function countedText(draft: PersonaDraft, { field, passage, paste }: AssistRequest): string {
  if (field) return passage?.text.trim() ?? textAt(draft.body, field) ?? "";
  return paste ? pasteText(draft, paste) : injectedText(draft);
}

export function countedAfter(plan: Plan, written: Written): string {
  const { draft, request, slots } = plan;
  if (request.passage) return slotText(slots, written);
  return countedText({ ...draft, body: withTexts(draft.body, fieldTexts(plan, written)) }, request);
}

/** Without a budget, a third goes. */
export const defaultBudget = (size: number): number => Math.max(1, Math.floor((size * 2) / 3));
