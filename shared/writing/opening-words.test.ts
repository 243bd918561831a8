import { expect, test } from "vitest";
import { openingWords } from "./opening-words.ts";

test.each([
  ["Appearance: Tall, inky hands.", "Tall, inky hands."],
  ["Name: Wren\r\n**Aussehen:** Groß.\r\nAge: 41", "Groß. Age: 41"],
  ["# Wren\n\nPersonality\nQuiet.", "Quiet."],
  ["---\ntags: [a]\n---\nWren\n====\nShe rows\nat night.", "She rows at night."],
  ["Name: Wren\nAppearance: tall\nPersonality: kind", "tall · kind"],
  ["{{User}} rows.", "Wren rows."],
  ["Her motto: never twice.", "Her motto: never twice."],
])("%j opens with %j", (text, words) => {
  expect(openingWords(text, "Wren")).toBe(words);
});
