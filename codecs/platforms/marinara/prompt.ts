import type { LoreRules } from "../../../shared/lorebook/placed-lore.ts";
import type { Prompt, Row } from "../../codec.ts";
import { outlineAround } from "../../common/outline.ts";
import { altBlocks } from "./blocks.ts";
import { rpgAttributes } from "./record.ts";

type Wrap = (name: string, text: string, isOuter: boolean) => string;

const plainLetters = (name: string): string => name.replace(/[^a-z0-9\s_-]/gi, "").trim();

const wrapXml: Wrap = (name, text) => {
  const tag = plainLetters(name.toLowerCase()).replace(/[\s_-]+/g, "_");
  const lines = text.split("\n").map((line) => (line.trim() ? `    ${line}` : line));
  return `<${tag}>\n${lines.join("\n")}\n</${tag}>`;
};

const WRAPS: Readonly<Record<string, Wrap>> = {
  xml: wrapXml,
  // The user's own heading marks are escaped, so that they cannot end the block.
  markdown: (name, text, isOuter) =>
    isOuter ? `### ${plainLetters(name)}\n${text}` : `#### ${name}\n${text.replace(/^(?=#{1,6}\s)/gm, "\\")}`,
  none: (_name, text) => text,
};

export function marinaraPrompt(
  { draft: { body }, record }: Row,
  { style = "xml" }: { style?: string },
): Prompt {
  const wrap = WRAPS[style] ?? wrapXml;
  const fields = {
    description: [
      record.get("description").text(),
      ...altBlocks(record)
        .filter(({ enabled }) => enabled)
        .map(({ text }) => text),
    ].join("\n"),
    personality: body.sections?.personality,
    backstory: body.sections?.history,
    appearance: body.sections?.appearance,
    scenario: record.get("scenario").text(),
    rpg_attributes: rpgAttributes(record),
  };
  const blocks = Object.entries(fields).flatMap(([name, text]) =>
    text?.trim() ? wrap(name, text.trim(), false) : [],
  );
  const notes = ["Shown for Roleplay mode with the stock preset."];
  if (style !== "none" && !plainLetters(body.name))
    notes.push("Marinara keeps only Latin letters and digits of a name, so this block has none.");
  return {
    raw: blocks.length ? wrap(body.name, blocks.join("\n"), true) : "",
    outline: outlineAround(style === "xml" ? { before: "<persona>", after: "</persona>" } : {}),
    notes,
  };
}

export const loreRules: LoreRules = {
  scan: { scanDepth: 2, matchWholeWords: false, recursive: false, maxRecursion: 3, includesNames: false },
  slots: { "before-character": "after-main", "after-character": "before-chat", "at-depth": "depth" },
  joiner: "\n\n",
  leastDepth: 1,
};
