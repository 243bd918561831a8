/** The `data` of a V2 card with RoleCall's extension: the twin card, our own card, and characters alike. */

import { bodyFrom, isFilled } from "../../shared/persona/body-fields.ts";
import { contentWithBlocks, injectedParts, joinParagraphs } from "../../shared/persona/injected-text.ts";
import type { PersonaBody, PersonaDraft, Swatch } from "../../shared/persona/persona.ts";
import { formatPronounSet } from "../../shared/persona/pronouns.ts";
import { isMature } from "../../shared/persona/rating.ts";
import { compose, type Patch } from "../carriers/patch.ts";
import { Wire } from "../carriers/wire.ts";
import { refsFor } from "./lorebooks.ts";

const BLANK_LINES = /(?:\r?\n){2,}/;
const FOLDED = { appearance: "Appearance:", body: "Body:" } as const;

/** The first paragraph with each label is that section; the rest is the text. */
function unfold(description: string): { content: string; appearance?: string; body?: string } {
  const paragraphs = description.split(BLANK_LINES);
  const take = (label: string): string | undefined => {
    const index = paragraphs.findIndex((paragraph) => paragraph.startsWith(label));
    return index < 0 ? undefined : paragraphs.splice(index, 1)[0]?.slice(label.length).trimStart();
  };
  const [appearance, body] = [take(FOLDED.appearance), take(FOLDED.body)];
  return {
    content: (appearance ?? body) === undefined ? description : paragraphs.join("\n\n"),
    appearance,
    body,
  };
}

/** RoleCall takes a labelled paragraph for a section, and then stops sending the rest of the text. */
function withoutSectionLabels(content: string): string {
  if (!isFilled(unfold(content).content)) return content;
  return content.replace(/(?:\r?\n){2,}(?=Appearance:|Body:)/g, "\n").replace(/^(?=Appearance:|Body:)/, " ");
}

function fold({ content, sections }: Pick<PersonaBody, "content" | "sections">): string {
  // A blank line would end the section, and send the rest of it into the text.
  const blocks = (["appearance", "body"] as const)
    .filter((name) => isFilled(sections?.[name]))
    .map((name) => `${FOLDED[name]} ${sections?.[name]?.split(BLANK_LINES).join("\n")}`);
  const hasSections = isFilled(sections);
  if (!blocks.length) return hasSections ? content : withoutSectionLabels(content);
  // The first label wins, so when the text has one too, the sections go ahead of it.
  return unfold(content).content === content
    ? joinParagraphs(content, ...blocks)
    : joinParagraphs(...blocks, content);
}

/** RoleCall stores a colour as `{hex, name}`, and sometimes exports only the hex. */
export function readColor(color: Wire): string | undefined {
  return (color.isObject ? color.get("hex") : color).trimmed();
}

export function readSwatches(colors: Wire): Swatch[] {
  return colors.items().map((color) => {
    const [name, label] = [color.get("name").trimmed(), color.get("label").trimmed()];
    return { hex: readColor(color) ?? "", ...(name && { name }), ...(label && { label }) };
  });
}

function colorValue(hex: string | undefined, stored: Wire): unknown {
  return hex && hex === readColor(stored) ? stored.value : hex;
}

export function pronounsValue({ identity }: PersonaBody): string | undefined {
  return identity?.pronouns ?? (identity?.pronounSet && formatPronounSet(identity.pronounSet));
}

export function readCardData(data: Wire): PersonaBody {
  const rolecall = data.get("extensions", "rolecall");
  const { content, appearance, body } = unfold(data.get("description").text() ?? "");
  return bodyFrom({
    name: data.get("name").text(),
    content,
    brief: data.get("creator_notes").text(),
    "sections.appearance": appearance,
    "sections.body": body,
    "sections.personality": data.get("personality").text(),
    "sections.quirks": rolecall.get("quirks").text(),
    "sections.history": data.get("scenario").text(),
    sectionOrder: rolecall.get("section_order").words(),
    traits: data.get("tags").words(),
    "identity.tagline": rolecall.get("tagline").text(),
    "identity.age": rolecall.get("age").text(),
    "identity.height": rolecall.get("height").text(),
    "identity.pronouns": rolecall.get("pronouns").text(),
    "presentation.signatureColor": readColor(rolecall.get("signature_color")),
    "presentation.colors": readSwatches(rolecall.get("colors")),
    "presentation.imageUrl": rolecall.get("image_url").trimmed(),
    knowledgeRefs: [rolecall.get("lorebook_id").trimmed() ?? []].flat(),
  });
}

export function cardDataValues(draft: PersonaDraft, data: Wire): Patch {
  const { body } = draft;
  const { identity, presentation } = body;
  const parts = injectedParts(draft);
  return {
    name: body.name,
    description: fold({ ...parts, content: contentWithBlocks(draft) }),
    personality: parts.sections?.personality ?? "",
    scenario: parts.sections?.history ?? "",
    creator_notes: body.brief ?? "",
    tags: body.traits ?? [],
    extensions: {
      rolecall: {
        tagline: identity?.tagline,
        age: identity?.age,
        height: identity?.height,
        pronouns: pronounsValue(body),
        quirks: parts.sections?.quirks,
        signature_color: colorValue(
          presentation?.signatureColor,
          data.get("extensions", "rolecall", "signature_color"),
        ),
        colors: presentation?.colors,
        lorebook_id: refsFor("rolecall", draft)[0],
        section_order: body.sectionOrder,
        image_url: presentation?.imageUrl,
        is_after_dark: isMature(body) || undefined,
      },
    },
  };
}

/** A whole twin card. `own` is the card that the persona came from, if any. */
export function twinCard(id: string, draft: PersonaDraft, own: Wire = new Wire(undefined)): Patch {
  const blank = {
    name: "",
    description: "",
    personality: "",
    scenario: "",
    creator_notes: "",
    first_mes: "",
    mes_example: "",
    system_prompt: "",
    post_history_instructions: "",
    alternate_greetings: [],
    tags: [],
    creator: "",
    character_version: "",
    extensions: { rolecall: { id, source: "rolecall" } },
  };
  const marker = { extensions: { rolecall: { type: "persona" } } };
  const data = compose(blank, own.value, marker, cardDataValues(draft, own));
  return { spec: "chara_card_v2", spec_version: "2.0", data };
}

/** The firewall against character cards: this marker, and nothing else, makes a card a persona. */
export function isTwinCard(root: Wire): boolean {
  return root.get("data", "extensions", "rolecall", "type").is("persona");
}

/** RoleCall's exports may wrap a persona in `{exportedAt, type, data}`, in `{persona}`, or in both. */
export function unwrap(root: Wire): Wire {
  const isWrapped = root.get("data").isObject && root.has("exportedAt", "type") && !root.has("spec");
  const inner = isWrapped ? root.get("data") : root;
  return inner.get("persona").isObject ? inner.get("persona") : inner;
}
