import { uniqBy } from "es-toolkit";
import { blockField, blockTitle } from "./blocks.ts";
import { FIELD_LABELS, isFilled } from "./body-fields.ts";
import type { PersonaBody, PersonaDraft, SectionName } from "./persona.ts";
import { formatPronounSet } from "./pronouns.ts";
import { SECTION_NAMES } from "./section-names.ts";

type Sections = PersonaBody["sections"];

export function joinParagraphs(...parts: (string | undefined)[]): string {
  return parts.filter(isFilled).join("\n\n");
}

/** One stretch of the injected text, and the field that it comes from. */
export interface TextPart {
  field: string;
  /** The field's name as people see it. */
  title: string;
  /** It is sent as `Label: text`. */
  label?: string;
  /** What stands between it and the part before, when that is not a blank line. */
  follows?: string;
  text: string;
}

export function joinParts(parts: TextPart[]): string {
  return parts
    .filter(({ text }) => isFilled(text))
    .map(
      ({ label, text, follows = "\n\n" }, index) =>
        `${index ? follows : ""}${label ? `${label}: ` : ""}${text}`,
    )
    .join("");
}

/** In the fixed order; `sectionOrder` is for display only. Empty sections are listed too. */
export function sectionParts(
  { sections }: Pick<PersonaBody, "sections">,
  names: readonly SectionName[] = SECTION_NAMES,
): TextPart[] {
  return names.map((name) => {
    const field = `sections.${name}` as const;
    return { field, title: FIELD_LABELS[field], label: FIELD_LABELS[field], text: sections?.[name] ?? "" };
  });
}

export function compileSections(sections: Sections, names?: readonly SectionName[]): string {
  return joinParts(sectionParts({ sections }, names));
}

/** Takes compiled sections off the end of `content`, where an earlier export derived them. */
export function withoutCompiledSections(content: string, sections: Sections): string {
  const compiled = compileSections(sections).trimEnd();
  const text = content.trimEnd();
  if (!compiled || !text.endsWith(compiled)) return content;
  const before = text.slice(0, -compiled.length);
  if (!isFilled(before)) return "";
  return before.endsWith("\n") ? before.replace(/\r?\n(\r?\n)?$/, "") : content;
}

/** The text and sections that reach a model, with nothing in both. */
export function injectedParts({ body, textMode }: PersonaDraft): Pick<PersonaBody, "content" | "sections"> {
  if (textMode === "content-only" && isFilled(body.content)) return { content: body.content };
  return { content: withoutCompiledSections(body.content, body.sections), sections: body.sections };
}

export const DETAIL_FIELDS = ["identity.age", "identity.height", "identity.pronouns", "traits"] as const;

/** `Label: value` lines. One that the text has already is left out. */
function detailParts({ body }: PersonaDraft, written: string): TextPart[] {
  const { age, height, pronouns, pronounSet } = body.identity ?? {};
  const texts = [
    age,
    height,
    isFilled(pronouns) ? pronouns : pronounSet && formatPronounSet(pronounSet),
    body.traits?.join(", "),
  ];
  return DETAIL_FIELDS.flatMap((field, index) => {
    const [label, text = ""] = [FIELD_LABELS[field], texts[index]];
    return written.includes(`\n${label}: ${text}\n`)
      ? []
      : { field, title: label, label, follows: "\n", text };
  });
}

/** Those that are on. One whose words stand as lines of the text already is not sent again. */
function blockParts({ body }: PersonaDraft, written: string): TextPart[] {
  const on = (body.blocks ?? []).filter(({ enabled, outlet }) => enabled && !outlet);
  return uniqBy(on, ({ text }) => text.trim())
    .filter(({ text }) => !written.includes(`\n${text.trim()}\n`))
    .map((block) => ({ field: blockField(block.id), title: blockTitle(block), text: block.text.trim() }));
}

function sentSectionOrder({ body, sendsSectionsAsShown }: PersonaDraft): readonly SectionName[] {
  const shown = (sendsSectionsAsShown && body.sectionOrder) || [];
  return [...new Set([...shown, ...SECTION_NAMES])].filter((name): name is SectionName =>
    SECTION_NAMES.includes(name as SectionName),
  );
}

/** Everything that an app with a single text box gets, in order. `brief` is never part of it. */
export function textParts(draft: PersonaDraft): TextPart[] {
  const { content, sections } = injectedParts(draft);
  const isOverridden = draft.textMode === "content-only" && isFilled(content);
  const prose: TextPart[] = [
    { field: "content", title: FIELD_LABELS.content, text: content },
    ...(isOverridden ? [] : sectionParts({ sections }, sentSectionOrder(draft))),
  ];
  if (!draft.sendsDetails && !draft.body.blocks) return prose;
  const written = `\n${joinParts(prose).replaceAll("\r", "")}\n`;
  return [
    ...(draft.sendsDetails ? detailParts(draft, written) : []),
    ...prose,
    ...blockParts(draft, written),
  ];
}

export const isBlockPart = ({ field }: TextPart): boolean => field.startsWith(blockField(""));
export const isDetailPart = ({ field }: TextPart): boolean =>
  (DETAIL_FIELDS as readonly string[]).includes(field);

/** `isHeldApart` names the parts for which an app has places of their own. */
export function injectedText(
  draft: PersonaDraft,
  isHeldApart: (part: TextPart) => boolean = () => false,
): string {
  return joinParts(textParts(draft).filter((part) => !isHeldApart(part))) || injectedParts(draft).content;
}

/** The body with `change` applied to its text, each section and each block. */
export function mapInjectedText(body: PersonaBody, change: (text: string) => string): PersonaBody {
  const sections = SECTION_NAMES.flatMap((name) => {
    const text = body.sections?.[name];
    return text ? [[name, change(text)]] : [];
  });
  return {
    ...body,
    content: change(body.content),
    ...(body.blocks && { blocks: body.blocks.map((block) => ({ ...block, text: change(block.text) })) }),
    ...(body.sections && { sections: { ...body.sections, ...Object.fromEntries(sections) } }),
  };
}

/** The text with the blocks that are on, for an app that has its own places for sections and details. */
export function contentWithBlocks(draft: PersonaDraft): string {
  return injectedText(draft, (part) => part.field !== "content" && !isBlockPart(part));
}
