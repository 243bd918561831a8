import { expect, test } from "vitest";
import { PRONOUN_MACROS } from "./macros.ts";
import { fitPronounMacros, spellOutPronouns } from "./pronoun-macros.ts";

const body = { name: "Wren", content: "", identity: { pronouns: "she/her" } };

test.each([
  [
    "{{sub}} rows, and {{sub}} sings. {{poss}} boat leaks!  {{sub}} bails.",
    "She rows, and she sings. Her boat leaks!  She bails.",
  ],
  ["Tall\r\n{{sub}} rows,\r\n{{sub}} sings", "Tall\r\nShe rows,\r\nshe sings"],
  ["- {{sub}} rows\n2. *{{sub}} sings.* {{sub}} sleeps", "- She rows\n2. *She sings.* She sleeps"],
  ["[Appearance: {{poss}} cap; {{poss}} coat]", "[Appearance: Her cap; her coat]"],
  ['"Stop!" {{sub}} said. "Go." {{sub}} left.', '"Stop!" she said. "Go." She left.'],
  ["Well... {{sub}} has tools, e.g. {{poss}} oar", "Well... she has tools, e.g. her oar"],
  [`${"word ".repeat(40)}{{sub}} rows. {{sub}}`, `${"word ".repeat(40)}she rows. She`],
])("spells out %j", (text, expected) => {
  expect(spellOutPronouns(text, body)).toBe(expected);
});

test("a macro that is only translated keeps its spelling", () => {
  expect(fitPronounMacros("{{pronounSubjective}} rows.", PRONOUN_MACROS, body)).toBe("{{sub}} rows.");
});
