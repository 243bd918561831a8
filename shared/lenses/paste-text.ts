import { blockField } from "../persona/blocks.ts";
import { isFilled } from "../persona/body-fields.ts";
import { isDetailPart, joinParagraphs, type TextPart, textParts } from "../persona/injected-text.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { expandMacros } from "./macros.ts";
import { PASTE_LENS } from "./platform-fields.ts";
import { fitPronounMacros, spellOutPronouns } from "./pronoun-macros.ts";
import type { Site } from "./site.ts";

export const SITE_DEFAULTS = { unit: "characters", macros: "kept", layout: "lines" } as const;

/** A part on one line, after its label. A block that starts with its label does not get it twice. */
function lineOf({ body }: PersonaDraft, { field, label, text }: TextPart): string {
  const line = text.trim().replace(/([.,;:!?。]?)[ \t]*[\r\n]\s*/g, (_break, stop) => `${stop || ";"} `);
  const blockLabel = body.blocks?.find(({ id }) => blockField(id) === field)?.label.trim();
  const isLabelled = line
    .toLowerCase()
    .replace(/^[\s#*[<]+/, "")
    .startsWith(blockLabel?.toLowerCase() ?? "");
  const heading = label ?? (isLabelled ? undefined : blockLabel);
  return heading ? `${heading}: ${line}` : line;
}

function laidOut(draft: PersonaDraft, layout: Site["layout"]): string {
  const parts = textParts(draft).filter(({ text }) => isFilled(text));
  if (layout === "prose") {
    const details = parts.filter(isDetailPart).map((part) => `${lineOf(draft, part).replace(/\.$/, "")}.`);
    const prose = parts.filter((part) => !isDetailPart(part)).map(({ text }) => text.trim());
    return joinParagraphs(details.join(" "), ...prose).replaceAll("\r", "");
  }
  const lines = parts.map((part) => lineOf(draft, part));
  return lines.map((line) => (layout === "lines" || /^\[.*\]$/.test(line) ? line : `[${line}]`)).join("\n");
}

/** What goes into a site's box, for a persona with its variant resolved. `{{char}}` always stays. */
export function pasteText(draft: PersonaDraft, { layout, macros }: Pick<Site, "layout" | "macros">): string {
  const text = fitPronounMacros(laidOut(draft, layout), PASTE_LENS.macros, draft.body);
  if (macros === "kept") return text;
  const user = draft.body.name.trim() || undefined;
  return expandMacros(spellOutPronouns(text, draft.body), PASTE_LENS.macros, { user });
}
