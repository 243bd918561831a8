import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { injectedText } from "../persona/injected-text.ts";
import { SECTION_NAMES } from "../persona/section-names.ts";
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
    ["bare headings", "A courier.\n\nAppearance\nTall.\nHISTORY\n\nBorn at sea."],
    ["JSON", '{"persona": {"description": "A courier.", "looks": ["Tall."], "back_story": "Born at sea."}}'],
    ["fenced JSON", 'A courier.\n```json\n{\n  "appearance": "Tall.",\n  "history": "Born at sea.",\n}\n```'],
    ["Japanese labels", "A courier.\n外見：Tall.\n経歴：Born at sea."],
  ])("reads %s", (_style, text) => {
    expect(splitText(text)).toEqual({
      content: "A courier.",
      sections: { appearance: "Tall.", history: "Born at sea." },
    });
  });

  it("keeps the label of a detail, and leaves the name in the text", () => {
    expect(
      splitText("Name: Wren\nHair: red\nEye colour: grey\nAge: 29\nLikes: ducks\n\nShe is late."),
    ).toEqual({
      content: "Name: Wren\n\nShe is late.",
      details: { age: "29" },
      sections: { appearance: "Hair: red\nEye colour: grey", personality: "Likes: ducks" },
    });
  });

  it("keeps what is nested under a heading together, until a heading of the same level", () => {
    expect(
      splitText("# Wren\n## Appearance\nHeight: 170\n### In winter\nA coat.\n## Rules\nBe brief."),
    ).toEqual({
      content: "# Wren",
      blocks: [{ label: "Rules", text: "## Rules\nBe brief." }],
      sections: { appearance: "Height: 170\n### In winter\nA coat." },
    });
  });

  it("leaves the rest of a bracketed list in its brackets", () => {
    expect(splitText('[Name: Wren; Personality: "kind" + "loud"; Age: 29]')).toEqual({
      content: "[Name: Wren]",
      details: { age: "29" },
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
    "She always says: never again.\n{{user}}: Hello.",
    '{"hair": "red" "age": 3}',
  ])("does not tear %j apart", (content) => {
    expect(splitText(content)).toEqual({ content, sections: {} });
  });

  it("fills the details, and makes blocks that keep their labels", () => {
    const text =
      "Age: 29 | Height: 5'4\"\nPronouns: she/her\nSpeech: Soft.\n**Occupation:** Courier\nShe is late.";
    expect(splitText(text)).toEqual({
      content: "She is late.",
      sections: {},
      details: { age: "29", height: "5'4\"", pronouns: "she/her" },
      blocks: [
        { label: "Speech", text: "Speech: Soft." },
        { label: "Occupation", text: "**Occupation:** Courier" },
      ],
    });
  });

  it("reads a list of calls about the persona, and no one else's", () => {
    const text = "[Ada: hair(black)]\n[Mira: hair(red), personality(kind), age(30), job(pilot)]";
    expect(splitText(text, { name: "Mira Vane" })).toEqual({
      content: "Name: Mira",
      sections: { appearance: "hair: red", personality: "kind" },
      details: { age: "30" },
      blocks: [
        { label: "Ada", text: "[Ada: hair(black)]" },
        { label: "Job", text: "job: pilot" },
      ],
    });
  });

  it("keeps both of two equal keys in JSON, and a number as it was written", () => {
    expect(splitText('{"hair": "red", "hair": "long", "height": 1.70}')).toEqual({
      content: "",
      sections: { appearance: "Hair: red\nHair: long" },
      details: { height: "1.70" },
    });
  });

  it.each([
    "Sister:\n  Hair: black\n  Age: 12. Personality: Sly.",
    "Sister: Ada\n\tHair: black",
    "Sister:\n- Hair: black\n- Age: 12",
    "Sister:\nHair: black",
    "[Sister: Ada; Hair: black]",
    "<sister><hair>black</hair></sister>",
    '{"sister": {"hair": "black", "age": 12}}',
  ])("leaves the sister's hair with the sister in %j", (sister) => {
    expect(splitText(`Hair: red\n${sister}\n\nAge: 29`)).toEqual({
      content: "",
      sections: { appearance: "Hair: red" },
      details: { age: "29" },
      blocks: [{ label: "Sister", text: expect.stringMatching(/sister.*black/is) }],
    });
  });

  it("does not touch prose", () => {
    const prose =
      "Her appearance is plain, she says: look [twice] at <em>this</em>.\r\n\r\n\r\nhttps://example.org";
    expect(splitText(prose)).toEqual({ content: prose, sections: {} });
  });

  it("loses and repeats no word, however mangled the markup", () => {
    const markup = fc.constantFrom(
      ...'Appearance:|\nHistory: |\n## Quirks\n|\n# |**|<body>|</body>|<x>|</x>|[|]|;|:|=|(|)|"|\n|\n\n|\r\n|---|. |Mind(|<likes>|</likes>|\nHair: |[personality: |\n{|}\n|\n【性格】|\n■|\nBody - |\nAge: |\nSister:\n  |\nSpeech: |\nQuirks\n|[Mira: hair(|\n1. |<body a="|">'.split(
        "|",
      ),
    );
    fc.assert(
      fc.property(fc.array(fc.option(markup, { freq: 3 }), { maxLength: 40, size: "max" }), (parts) => {
        const text = parts.map((part, index) => part ?? ` w${index} `).join("");
        const { content, sections, details = {}, blocks = [] } = splitText(text);
        const pieces = [
          content,
          ...Object.values(sections),
          ...Object.values(details),
          ...blocks.map(({ text }) => text),
        ];
        const words = (from) => (from.match(/w\d+/g) ?? []).sort();
        expect(words(pieces.join(" "))).toEqual(words(text));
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

  it("still sends what it takes out of the text, and overwrites no detail", () => {
    const body = {
      name: "Wren",
      content: "Age: 29\nHeight: 170\nSpeech: Soft.",
      identity: { height: "Tall" },
    };
    const split = splitIntoSections({ body });
    expect(split.body.identity).toEqual({ age: "29", height: "Tall" });
    expect(injectedText(split)).toBe("Age: 29\nHeight: Tall\n\nBody: Height: 170\n\nSpeech: Soft.");
  });

  it("adds to a filled section, and has the sections sent from then on", () => {
    const body = { name: "Wren", content: "Quirks: Hums.", sections: { quirks: "Counts ducks." } };
    expect(splitIntoSections({ body, textMode: "content-only" })).toEqual({
      body: { name: "Wren", content: "", sections: { quirks: "Counts ducks.\n\nHums." } },
    });
  });
});

it("gives the persona the lines that follow someone else's indented ones", () => {
  expect(splitText("Sister:\n  Hair: black\n  Age: 12\nHair: red\nAge: 24\nSpeech: Soft.")).toEqual({
    content: "",
    sections: { appearance: "Hair: red" },
    details: { age: "24" },
    blocks: [
      { label: "Sister", text: "Sister:\n  Hair: black\n  Age: 12" },
      { label: "Speech", text: "Speech: Soft." },
    ],
  });
});

it("takes no time of day for a label", () => {
  expect(splitText("At 10:30 she wakes.\nAge:24")).toEqual({
    content: "At 10:30 she wakes.",
    sections: {},
    details: { age: "24" },
  });
});
