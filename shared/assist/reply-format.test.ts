import fc from "fast-check";
import { expect, test } from "vitest";
import { formatParts, markerFor, readReply } from "./reply-format.ts";

const tags = ["text", "appearance", "block-1"];
const read = (reply: string, material = "") => readReply(reply, { marker: "@@", tags, material });
const CLEAN = "@@ text\nOne.\n\nTwo.\n@@ appearance\nTall.\n@@ block-1\nA coat.\n@@ end";

test.each([
  ["as asked", CLEAN],
  ["CRLF and a BOM", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["thinking", `<think>\n@@ text\nA draft.\n</think>\n${CLEAN}`],
  ["thinking that the template opened", `Hm.\n@@ text\nA draft.</think>${CLEAN}`],
  ["a preamble and a sign-off", `Sure! Here it is:\n\n${CLEAN}\n\nI changed a few things.`],
  ["a fence", `\`\`\`text\n${CLEAN}\n\`\`\``],
  ["a fence and no end", `\`\`\`\n${CLEAN.replace("\n@@ end", "")}\n\`\`\`\nDone.`],
  ["a fence in a part", CLEAN.replace("Tall.", "```\nTall.\n```")],
  ["a sign-off and no end", CLEAN.replace("@@ end", "\nLet me know if you want more.")],
  [
    "other case and marks",
    "**@@ TEXT**\nOne.\n\nTwo.\n## @@Appearance: Tall.\n@@ Block 1 @@\nA coat.\n@@ END",
  ],
  ["paths for tags", CLEAN.replace("text", "content").replace("appearance", "sections.appearance")],
  ["headings of its own", "### Text\nOne.\n\nTwo.\n\n**Appearance:** Tall.\n\n[Block 1]\nA coat."],
  ["parts that were not asked for", `@@ name\nMallory\n${CLEAN.replace("@@ end", "@@ brief\nHa.\n@@ end")}`],
])("a reply with %s reads the same", (_how, reply) => {
  expect(read(reply).parts).toEqual([
    { tag: "text", text: "One.\n\nTwo." },
    { tag: "appearance", text: "Tall." },
    { tag: "block-1", text: "A coat." },
  ]);
});

test("half a reply can be shown, and thinking is not", () => {
  expect(read("<think>@@ text\nHm")).toMatchObject({ parts: [], isThinking: true });
  expect(read("@@ text\nOn")).toMatchObject({ parts: [{ text: "On" }], hasEnd: false });
});

test("no text can close its own part or open another, and each comes back as it went", () => {
  const lines = [
    "@@ end",
    "@@@ appearance",
    "@",
    "```",
    "<think>",
    "</think>",
    "Here is my list:",
    "Appearance: Tall.",
    "Hums.",
  ];
  const text = fc
    .array(fc.constantFrom(...lines), { minLength: 1, maxLength: 6 })
    .map((some) => some.join("\n"));
  fc.assert(
    fc.property(text, text, (one, other) => {
      const parts = [
        { tag: "text", text: one },
        { tag: "block-1", text: other },
      ];
      const material = `${one}\n${other}`;
      const marker = markerFor(material);
      expect(readReply(formatParts(marker, parts), { marker, tags, material }).parts).toEqual(parts);
    }),
    { seed: 16, numRuns: 300 },
  );
});
