import fc from "fast-check";
import { expect, test } from "vitest";
import { injectedText } from "../persona/injected-text.ts";
import { merge } from "./merge.ts";

const flat = (content) => ({ body: { name: "Wren", content } });
const readsAlike = (one, other) => injectedText(one) === injectedText(other);
const merging = (base, ours, theirs, side = "theirs") =>
  merge(ours, { base: base === undefined ? base : flat(base), theirs: flat(theirs), readsAlike }, () => side);

test.each([
  [
    "different words of a sentence",
    "I keep the old lamp.",
    "I tend the old lamp.",
    "I keep the old light.",
    "I tend the old light.",
  ],
  ["neighbouring words", "A red coat.", "A blue coat.", "A red hat.", "A blue hat."],
  [
    "a sentence added on both sides",
    "I hum.",
    "I hum. I like tea.",
    "I hum. I like rum.",
    "I hum. I like tea. I like rum.",
  ],
  [
    "a sentence and a paragraph added",
    "I hum.",
    "I hum.\n\nLater.",
    "I hum. Badly.",
    "I hum. Badly.\n\nLater.",
  ],
  ["the same change on both sides", "A red coat.", "A blue coat. New.", "A blue coat.", "A blue coat. New."],
  [
    "a sentence that we have already",
    "I keep the lamp.",
    "I keep the light. I hum all day.",
    "I keep the lamp. I hum all day.",
    "I keep the light. I hum all day.",
  ],
  [
    "a sentence put before one we rewrote",
    "One. I sing.",
    "One. We dance.",
    "One. I hum. I sing.",
    "One. I hum. We dance.",
  ],
  [
    "a deletion and an addition",
    "One. Two. Three.",
    "One. Two.",
    "One. Two. Three. Four.",
    "One. Two. Four.",
  ],
  [
    "Japanese",
    "灯台を守る。海が好き。",
    "灯台を守る。山が好き。",
    "古い灯台を守る。海が好き。",
    "古い灯台を守る。山が好き。",
  ],
  [
    "Arabic",
    "أنا أحرس المنارة القديمة",
    "أنا أحب المنارة القديمة",
    "أنا أحرس المنارة البيضاء",
    "أنا أحب المنارة البيضاء",
  ],
  ["other line ends", "One.\nTwo.", "One!\nTwo.", "One.\r\nTwo.\r\n", "One!\nTwo."],
])("%s merge", (_, base, ours, theirs, merged) => {
  expect(merging(base, flat(ours), theirs)).toEqual({ draft: flat(merged), conflicts: [] });
});

test.each([
  ["ours", "A blue coat, worn thin."],
  ["theirs", "A green coat, worn thin."],
  ["both", "A blue green coat, worn thin."],
])("one word changed twice is a conflict, and choosing %s still takes their other change", (side, merged) => {
  expect(merging("A red coat.", flat("A blue coat."), "A green coat, worn thin.", side)).toMatchObject({
    draft: flat(merged),
    conflicts: [{ fields: ["content"], ours: "blue", theirs: "green", before: "A ", after: " coat." }],
  });
});

test("two rewrites are one conflict, not a salad of the words that they share", () => {
  const base = "I keep the lamp on the rock and I have not left it in the nine years since the storm.";
  const ours = "A smuggler of the southern coast, she owes the guild more than a ship is worth to anyone.";
  const theirs = "Born in the desert, he sells maps of the places that he has never been to and never will.";
  expect(merging(base, flat(ours), theirs)).toMatchObject({
    draft: flat(theirs),
    conflicts: [{ kind: "text" }],
  });
});

test.each([
  ["{{user}} keeps the lamp on the cape.", "{{user}} sells maps to lost sailors."],
  ["She keeps the lamp on the cape!", "She sells maps to lost sailors."],
  ["Keeps the lamp on the cape.", "Sells maps to lost sailors."],
])("both of %j and %j are two whole sentences", (ours, theirs) => {
  const amid = (text) => `I hum. ${text} I row.`;
  expect(merging(undefined, flat(amid(ours)), amid(theirs), "both").draft).toEqual(
    flat(amid(`${ours} ${theirs}`)),
  );
});

const SECTIONS = { appearance: "Red hair.\n\nGrey eyes.", quirks: "Hums.", history: "Born at sea." };
const WREN = { body: { name: "Wren", content: "I keep the lamp.", sections: SECTIONS } };
const TEXT = injectedText(WREN);

test.each([
  ["a word", ["Grey", "Green"], { appearance: "Red hair.\n\nGreen eyes." }],
  ["a sentence at a section's end", ["Hums.", "Hums. Whistles."], { quirks: "Hums. Whistles." }],
  ["a paragraph at a section's end", ["Hums.", "Hums.\n\nWhistles."], { quirks: "Hums.\n\nWhistles." }],
  ["a word at a section's start", ["Hums.", "Often Hums."], { quirks: "Often Hums." }],
  ["a whole section", ["Hums.", "Counts stairs aloud!"], { quirks: "Counts stairs aloud!" }],
  ["a deleted section", ["Quirks: Hums.\n\n", ""], { quirks: undefined }],
  ["the deleted last section", ["\n\nHistory: Born at sea.", ""], { history: undefined }],
  ["a new section", ["Quirks:", "Body: Tall.\n\nQuirks:"], { body: "Tall." }],
  ["spacing between sections", ["\n\nQuirks", "\nQuirks"], {}],
  [
    "two sections that changed places",
    ["Quirks: Hums.\n\nHistory: Born at sea.", "History: Born at sea.\n\nQuirks: Hums."],
    {},
  ],
])("%s goes where it falls", (_, [from, to], changed) => {
  const { draft, conflicts } = merging(TEXT, WREN, TEXT.replace(from, to));
  expect([draft.body, conflicts]).toEqual([{ ...WREN.body, sections: { ...SECTIONS, ...changed } }, []]);
});

test.each([
  ["a renamed label", TEXT.replace("Quirks:", "Habits:")],
  ["a deleted label", TEXT.replace("Quirks: ", "")],
  ["a new text", "Somebody else entirely"],
])("%s cannot be placed: a conflict, in which either side can be had whole", (_, theirs) => {
  const { draft, conflicts } = merging(TEXT, WREN, theirs);
  expect(conflicts).toMatchObject([{ fields: expect.arrayContaining(["sections.quirks"]) }]);
  expect(injectedText(draft)).toBe(theirs);
  expect(merging(TEXT, WREN, theirs, "ours").draft).toEqual(WREN);
});

test("their edit finds text that was split into sections here", () => {
  const base = "I keep the lamp.\nLooks: red hair and grey eyes.";
  const ours = {
    body: { name: "Wren", content: "I keep the lamp.", sections: { appearance: "red hair and grey eyes." } },
  };
  expect(merging(base, ours, base.replace("grey", "green")).draft.body.sections).toEqual({
    appearance: "red hair and green eyes.",
  });
});

test("a section written here meanwhile takes none of their additions", () => {
  const ours = { body: { name: "Wren", content: "I keep the light.", sections: { quirks: "Hums." } } };
  expect(merging("I keep the lamp.", ours, "I keep the lamp. Alone.").draft.body).toEqual({
    ...ours.body,
    content: "I keep the light. Alone.",
  });
});

test("with no base, every difference is asked about", () => {
  expect(merging(undefined, WREN, TEXT.replace("Red", "Black").replace("sea", "home"), "ours")).toMatchObject(
    {
      draft: WREN,
      conflicts: [
        { fields: ["sections.appearance"], theirs: "Black" },
        { fields: ["sections.history"], theirs: "home" },
      ],
    },
  );
});

const text = fc
  .array(fc.constantFrom("a", "b", "the", " ", " ", ". ", "\n", "\n\n", "灯", "{{user}}", "Note:"), {
    maxLength: 30,
  })
  .map((parts) => `x ${parts.join("")} z`);
const words = (draft) => injectedText(draft).replace(/\s+/g, "");

test("whatever the texts, a side that alone changed is the result, sections or not", () => {
  fc.assert(
    fc.property(text, text, text, text, (content, appearance, quirks, other) => {
      const ours = { body: { name: "Wren", content, sections: { appearance, quirks } } };
      expect(merging(other, ours, other)).toEqual({ draft: ours, conflicts: [] });
      const theirs = injectedText({ body: { ...ours.body, sections: { appearance: other, quirks } } });
      expect(words(merging(injectedText(ours), ours, theirs).draft)).toBe(words(flat(theirs)));
      expect(words(merging(injectedText(ours), ours, other).draft)).toBe(words(flat(other)));
    }),
    { seed: 10, numRuns: 400 },
  );
});
