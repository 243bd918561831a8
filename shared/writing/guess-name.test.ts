import { expect, test } from "vitest";
import { guessName } from "./guess-name.ts";

test.each([
  ["Name: Mira Vane\r\nAge: 30", "Mira Vane"],
  ["**Name:** Mira Vane", "Mira Vane"],
  ['[Character("Mira Vane")\n{Age("30")}]', "Mira Vane"],
  ["# Mira Vane\r\n\r\nA courier.", "Mira Vane"],
  ["Âge : 30\nNom : Mira Vane", "Mira Vane"],
  ["__Name:__ Mira Vane", "Mira Vane"],
  ["## **Mira Vane** ##\nA courier.", "Mira Vane"],
  ["Mira Vane\r\n====\r\nA courier.", "Mira Vane"],
  ["---\ntags: courier\n---\n\n# Mira Vane", "Mira Vane"],
  ["## **Appearance**\nTall.", ""],
  ["名前：ミラ", "ミラ"],
  ["A courier.\nSister:\n  Name: Bea", ""],
  ["Name:\nAge: 30", ""],
  ["# Mira Vane\n## Her cat\nName: Bo", "Mira Vane"],
  ["# Aussehen\nGroß.", ""],
  ["# Appearance\nTall.", ""],
  ["A courier.\n# Habits", ""],
])("the name in %j is %j", (text, name) => {
  expect(guessName(text)).toBe(name);
});
