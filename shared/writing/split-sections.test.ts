import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { injectedText } from "../persona/injected-text.ts";
import { SECTION_NAMES } from "../persona/persona.ts";
import { mergeIntoText, splitIntoSections, splitText } from "./split-sections.ts";

const SEEDED = { seed: 20, numRuns: 500 };

describe("splitText", () => {
  it.each([
    ["labels", "A courier.\nAppearance: Tall.\nBackstory: Born at sea."],
    [
      "labels in other cases, with CRLF",
      "A courier.\r\nAPPEARANCE : Tall.\r\nbackstory:\r\nBorn at sea.\r\n",
    ],
    ["labels on one line", "A courier. Appearance: Tall. History: Born at sea."],
    ["bold labels", "A courier.\n- **Appearance:** Tall.\n- **Background**: Born at sea."],
    ["Markdown headings", "A courier.\n\n## Appearance\nTall.\n\n## History\n\nBorn at sea."],
    ["underlined headings", "A courier.\n\nAppearance\n---\nTall.\n\nHistory\n===\nBorn at sea."],
    ["bracketed headings", "A courier.\n[Appearance]\nTall.\n[History]\nBorn at sea."],
    [
      "XML",
      "A courier.\n<persona>\n  <appearance>Tall.</appearance>\n  <History>\n    Born at sea.\n  </History>\n</persona>",
    ],
    ["a bracketed list", "A courier.\n[{{user}}'s appearance: Tall.; history = Born at sea.]"],
    ["a bracket each", "A courier.\n[Appearance: Tall.]\n[Backstory: Born at sea.]"],
    ["W++", 'A courier.\n[{\nAppearance("Tall.")\nHistory("Born at sea.")\n}]'],
    ["W++ in braces alone", 'A courier.\n{\nAppearance("Tall.")\nHistory("Born at sea.")\n}'],
    ["numbered labels", "A courier.\n1. Appearance: Tall.\n2) History: Born at sea."],
    ["labels with a dash", "A courier.\nAppearance - Tall.\nHistory — Born at sea."],
    ["Japanese headings", "A courier.\n【外見】Tall.\n■経歴\nBorn at sea."],
    ["Japanese labels", "A courier.\n外見：Tall.\n経歴：Born at sea."],
  ])("reads %s", (_style, text) => {
    expect(splitText(text)).toEqual({
      content: "A courier.",
      sections: { appearance: "Tall.", history: "Born at sea." },
    });
  });

  it("keeps the label of a detail, and leaves unknown labels in the text", () => {
    expect(
      splitText("Name: Wren\nHair: red\nEye colour: grey\nAge: 29\nLikes: ducks\n\nShe is late."),
    ).toEqual({
      content: "Name: Wren\nAge: 29\n\nShe is late.",
      sections: { appearance: "Hair: red\nEye colour: grey", personality: "Likes: ducks" },
    });
  });

  it("keeps what is nested under a heading together, until a heading of the same level", () => {
    expect(
      splitText("# Wren\n## Appearance\nHeight: 170\n### In winter\nA coat.\n## Rules\nBe brief."),
    ).toEqual({
      content: "# Wren\n## Rules\nBe brief.",
      sections: { appearance: "Height: 170\n### In winter\nA coat." },
    });
  });

  it("leaves the rest of a bracketed list in its brackets", () => {
    expect(splitText('[Name: Wren; Personality: "kind" + "loud"; Age: 29]')).toEqual({
      content: "[Name: Wren; Age: 29]",
      sections: { personality: "kind, loud" },
    });
  });

  it("reads round brackets inside a W++ value", () => {
    expect(splitText('[Body("tall" + "lean (wiry)")]').sections).toEqual({ body: "tall, lean (wiry)" });
  });

  it("keeps the words in XML attributes", () => {
    expect(
      splitText('<persona name="Wren"><body at="night">Furred.</body><mind>Shy.</mind></persona>'),
    ).toEqual({
      content: '<persona name="Wren"></persona>',
      sections: { body: '<body at="night">Furred.</body>', personality: "Shy." },
    });
  });

  it.each([
    "See [History: the war](https://example.org).",
    "She is kind [Likes: tea] and loud.",
    "## Her sister\n- Hair: black\n- Likes: ducks",
  ])("does not tear %j apart", (content) => {
    expect(splitText(content)).toEqual({ content, sections: {} });
  });

  it("does not touch prose", () => {
    const prose =
      "Her appearance is plain, she says: look [twice] at <em>this</em>.\r\n\r\n\r\nhttps://example.org";
    expect(splitText(prose)).toEqual({ content: prose, sections: {} });
  });

  it("loses and repeats no word, however mangled the markup", () => {
    const markup = fc.constantFrom(
      ...'Appearance:|\nHistory: |\n## Quirks\n|\n# |**|<body>|</body>|<x>|</x>|[|]|;|:|=|(|)|"|\n|\n\n|\r\n|---|. |Mind(|<likes>|</likes>|\nHair: |[personality: |\n{|}\n|\n【性格】|\n■|\nBody - |\n1. |<body a="|">'.split(
        "|",
      ),
    );
    fc.assert(
      fc.property(fc.array(fc.option(markup, { freq: 3 }), { maxLength: 40, size: "max" }), (parts) => {
        const text = parts.map((part, index) => part ?? ` w${index} `).join("");
        const { content, sections } = splitText(text);
        const words = (from) => (from.match(/w\d+/g) ?? []).sort();
        expect(words([content, ...Object.values(sections)].join(" "))).toEqual(words(text));
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });
});

describe("splitting and merging a draft", () => {
  const prose = fc
    .array(fc.stringMatching(/^[a-zé猫]{1,8}( [a-z]{1,8}){0,4}\.$/), { minLength: 1, maxLength: 3 })
    .map((lines) => lines.join("\n\n"));
  const sections = fc.dictionary(fc.constantFrom(...SECTION_NAMES), prose, {
    minKeys: 1,
    noNullPrototype: true,
  });

  it("undo each other, and merging changes nothing that a model gets", () => {
    fc.assert(
      fc.property(prose, sections, (content, sections) => {
        const draft = { body: { name: "Wren", content, sections } };
        const merged = mergeIntoText(draft);
        expect(merged.body.sections).toBeUndefined();
        expect(injectedText(merged)).toBe(injectedText(draft));
        expect(splitIntoSections(merged)).toEqual(draft);
      }),
      SEEDED,
    );
  });

  it("adds to a filled section, and has the sections sent from then on", () => {
    const body = { name: "Wren", content: "Quirks: Hums.", sections: { quirks: "Counts ducks." } };
    expect(splitIntoSections({ body, textMode: "content-only" })).toEqual({
      body: { name: "Wren", content: "", sections: { quirks: "Counts ducks.\n\nHums." } },
    });
  });
});
