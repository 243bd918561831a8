import { expect, it } from "vitest";
import { lossOf } from "../../shared/lenses/losses.ts";
import { lossLines } from "./loss-lines.ts";

const sentences = (losses) => lossLines(losses).map(({ subject, predicate }) => `${subject} ${predicate}`);

it("joins the fields that share a fate, and makes the verb agree", () => {
  const losses = [
    ["identity.age", "Age", "no-place"],
    ["content", "Text", "not-whole"],
    ["traits", "Traits", "no-place"],
    ["sections.quirks", "Quirks", "folded"],
    ["identity.height", "Height", "no-place"],
  ].map(([field, label, reason]) => lossOf("Wren", field, label, { reason }));
  expect(sentences(losses)).toEqual([
    "Age, Traits and Height have no place in this file.",
    "Text does not arrive whole.",
    "Quirks are folded into the text.",
  ]);
});

it("names all that stays behind, where the message for scripts is cut short", () => {
  const loss = lossOf("Wren", "original", "Other data", { reason: "left-behind", names: [..."abcdefghij"] });
  expect(loss.message).toBe("Other data stays behind: a, b, c, d, e, f, g, h and 2 more.");
  expect(sentences([loss])).toEqual(["Other data stays behind: a, b, c, d, e, f, g, h, i and j."]);
});
