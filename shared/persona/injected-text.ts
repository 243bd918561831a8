import { FIELD_LABELS, isFilled } from "./body-fields.ts";
import { type PersonaBody, type PersonaDraft, SECTION_NAMES, type SectionName } from "./persona.ts";

type Sections = PersonaBody["sections"];

export function joinParagraphs(...parts: (string | undefined)[]): string {
  return parts.filter(isFilled).join("\n\n");
}

/** `Label: text` blocks in the fixed order; `sectionOrder` is for display only. */
export function compileSections(sections: Sections, names: readonly SectionName[] = SECTION_NAMES): string {
  return joinParagraphs(
    ...names
      .filter((name) => isFilled(sections?.[name]))
      .map((name) => `${FIELD_LABELS[`sections.${name}`]}: ${sections?.[name]}`),
  );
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

/** What an app with a single text box gets. `brief` is never part of it. */
export function injectedText(draft: PersonaDraft): string {
  const { content, sections } = injectedParts(draft);
  const compiled = compileSections(sections);
  return compiled ? joinParagraphs(content, compiled) : content;
}

/** The body with `change` applied to its text and to each section. */
export function mapInjectedText(body: PersonaBody, change: (text: string) => string): PersonaBody {
  const sections = SECTION_NAMES.flatMap((name) => {
    const text = body.sections?.[name];
    return text ? [[name, change(text)]] : [];
  });
  return {
    ...body,
    content: change(body.content),
    ...(body.sections && { sections: { ...body.sections, ...Object.fromEntries(sections) } }),
  };
}
