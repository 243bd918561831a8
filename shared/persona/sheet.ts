/** A persona as people read it: what a sheet shows, whatever it is drawn or written in. */

import { expandMacros } from "../lenses/macros.ts";
import { lensFor } from "../lenses/platform-fields.ts";
import { spellOutPronouns } from "../lenses/pronoun-macros.ts";
import { blockField } from "./blocks.ts";
import { FIELD_LABELS, isFilled } from "./body-fields.ts";
import { textParts } from "./injected-text.ts";
import type { PersonaDraft, Swatch } from "./persona.ts";
import { shownPronouns } from "./pronouns.ts";

export interface SheetPart {
  field: string;
  title: string;
  text: string;
}

export interface Sheet {
  name: string;
  tagline?: string;
  color?: string;
  palette: Swatch[];
  details: SheetPart[];
  parts: SheetPart[];
}

export const swatchCaption = ({ label, name }: Swatch): string => [label, name].filter(isFilled).join(": ");

/** For a plain draft. The name and pronouns are filled in; other macros stay as typed. */
export function sheetOf(draft: PersonaDraft): Sheet {
  const { body } = draft;
  const { name, identity, presentation } = body;
  const readable = (text = ""): string =>
    expandMacros(spellOutPronouns(text, body), lensFor("full").macros, { user: name })
      .replace(/\r\n?/g, "\n")
      .trim();
  const details = [
    ["identity.pronouns", shownPronouns(body)],
    ["identity.age", identity?.age],
    ["identity.height", identity?.height],
    ["traits", body.traits?.join(", ")],
    ["attribution.creator", body.attribution?.creator],
  ] as const;
  const labelOf = (field: string): string | undefined =>
    field === "content" ? "About" : body.blocks?.find(({ id }) => blockField(id) === field)?.label.trim();
  return {
    name,
    tagline: readable(identity?.tagline) || undefined,
    color: presentation?.signatureColor,
    palette: presentation?.colors?.filter(({ hex }) => isFilled(hex)) ?? [],
    details: details
      .map(([field, text]) => ({ field, title: FIELD_LABELS[field], text: readable(text) }))
      .filter(({ text }) => text),
    parts: textParts({ ...draft, sendsDetails: false, sendsSectionsAsShown: true })
      .map(({ field, title, text }) => ({ field, title: labelOf(field) || title, text: readable(text) }))
      .filter(({ text }) => text),
  };
}

/** Whatever Markdown would take for markup is escaped, so that the text reads as it was typed. */
const escaped = (line: string): string =>
  line
    .trim()
    .replace(/[\\`*_[\]<>#|~&]/g, "\\$&")
    .replace(/^[-=](?! \w)/, "\\$&");
const inline = (text: string): string => escaped(text.replace(/\s+/g, " "));
const paragraphs = (text: string): string[] =>
  text.split(/\n\s*\n/).map((paragraph) => paragraph.split("\n").map(escaped).join("  \n"));

export function sheetMarkdown({ name, tagline, palette, details, parts }: Sheet): string {
  const colours = palette.map((swatch) => inline(`${swatchCaption(swatch)} ${swatch.hex}`));
  const facts = details.map(({ title, text }) => `- **${title}:** ${inline(text)}`);
  const blocks = [
    `# ${inline(name)}`,
    tagline && `*${inline(tagline)}*`,
    [...facts, ...(colours.length ? [`- **Palette:** ${colours.join(", ")}`] : [])].join("\n"),
    ...parts.flatMap(({ title, text }) => [`## ${inline(title)}`, ...paragraphs(text)]),
  ];
  return `${blocks.filter(isFilled).join("\n\n")}\n`;
}
