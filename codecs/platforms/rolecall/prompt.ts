import { DEFAULT_DEPTH } from "../../../shared/lenses/platform-fields.ts";
import type { OutlineRow } from "../../../shared/lenses/preview.ts";
import { isFilled } from "../../../shared/persona/body-fields.ts";
import type { PersonaBody, PersonaDraft } from "../../../shared/persona/persona.ts";
import { SECTION_NAMES } from "../../../shared/persona/section-names.ts";
import type { Prompt, Row, Unused } from "../../codec.ts";
import { chatWith } from "../../common/outline.ts";

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&apos;",
};
/** A tag or entity that the user wrote, which passes through, or else a character to escape. */
const MARKUP = /<\/?[a-z_][\w:.-]*(?:\s+[\w:.-]+(?:="[^"<>]*")?)*\s*\/?>|&(?:amp|lt|gt|quot|apos);|[&<>"']/gi;

const escapeXml = (text: string): string => text.replace(MARKUP, (match) => ENTITIES[match] ?? match);
const tidy = (text: string | undefined): string => (text ?? "").trim().replace(/(\r?\n)+/g, "\n");

function element(tag: string, text: string | undefined): string[] {
  return isFilled(text) ? [`<${tag}>${escapeXml(tidy(text))}</${tag}>`] : [];
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function swatchElements({ presentation }: PersonaBody): string[] {
  return (presentation?.colors ?? []).flatMap(({ label, name, hex }) => {
    const tag = (label ?? "")
      .toLowerCase()
      .replace(/\s+/g, "_")
      .replace(/[^a-z0-9_]/g, "");
    return name && /[a-z0-9]/.test(tag) ? element(tag, hex ? `${name} (${hex})` : name) : [];
  });
}

function sectionElements(body: PersonaBody, name: string): string[] {
  const { sections } = body;
  if (name === "appearance") {
    return [
      ...swatchElements(body),
      ...element(name, `${tidy(sections?.appearance)}\n${tidy(sections?.body)}`),
    ];
  }
  if (name === "personality") {
    return [...element(name, sections?.personality), ...element("traits", body.traits?.join(", "))];
  }
  return name === "quirks" || name === "history" ? element(name, sections?.[name]) : [];
}

function personaXml(body: PersonaBody): string {
  const { identity } = body;
  const facts = [
    ...element("pronouns", identity?.pronouns),
    ...element("title", identity?.tagline),
    ...element("height", identity?.height),
    ...element("age", identity?.age),
  ];
  const inner = [
    ...(facts.length ? ["<identity>", ...indented(facts), "</identity>"] : []),
    ...(body.sectionOrder ?? SECTION_NAMES).flatMap((name) => sectionElements(body, name)),
    ...(isFilled(body.content) && !body.sections ? [escapeXml(tidy(body.content))] : []),
  ];
  return [`<persona name="${escapeXml(body.name)}">`, ...indented(inner), "</persona>"].join("\n");
}

function outlineFor(placement: PersonaBody["chatInjection"]): OutlineRow[] {
  const persona: OutlineRow = { role: "system", label: "Your persona", isPersona: true };
  const context: OutlineRow[] = ["World", "Character", "Scene"].map((label) => ({ role: "system", label }));
  if (placement?.position === "depth")
    return [...context, ...chatWith(persona, placement.depth ?? DEFAULT_DEPTH)];
  const index = placement?.position === "world" ? 1 : placement?.position === "scene" ? 3 : 2;
  return [...context.toSpliced(index, 0, persona), ...chatWith()];
}

export function unsentText({ draft: { body } }: Row): Unused | undefined {
  if (!isFilled(body.content) || !body.sections) return undefined;
  return {
    label: "Text",
    predicate:
      "is in the file, but RoleCall will not send it while a section is filled. Move it into a section, or merge the sections into it.",
  };
}

export function rolecallPrompt({ draft: { body } }: Row, { draft }: { draft: PersonaDraft }): Prompt {
  const { chatInjection } = draft.body;
  const notes = [];
  if (chatInjection) notes.push("Shown with the placement and wrapper that you will set in RoleCall.");
  return {
    raw: [chatInjection?.wrapper?.trim(), personaXml(body)].filter(Boolean).join("\n"),
    outline: outlineFor(chatInjection),
    notes,
  };
}
