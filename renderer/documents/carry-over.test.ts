import { expect, it } from "vitest";
import { carryOver } from "./carry-over.ts";

const entries = (...texts) => texts.map((text, id) => ({ id, text }));
/** A letter an item: a capital is the same item, edited. */
const items = (letters) => [...letters].map((text) => ({ id: text.toLowerCase(), text }));

it.each([
  ["a change earlier in the text", "a b c", "a b C", "AA b c", "AA b C"],
  ["a change later in the text", "a b c", "AA b c", "a b C", "AA b C"],
  ["a neighbour in a group that goes", { g: { x: 1 } }, {}, { g: { x: 1, y: 2 } }, { g: { y: 2 } }],
  ["a neighbour in a group that comes", {}, { g: { x: 1 } }, { g: { y: 2 } }, { g: { x: 1, y: 2 } }],
  ["another item of a list", entries("a", "b"), entries("A", "b"), entries("a", "B"), entries("A", "B")],
  ["an edit beside an item that comes", ...["ab", "acb", "aB", "acB"].map(items)],
  ["an edit beside an item that goes", ...["abc", "bc", "abC", "bC"].map(items)],
  ["an edit to an item that moves", ...["abc", "cab", "Abc", "cAb"].map(items)],
  ["an item that came meanwhile", ...["ab", "xaB", "ayb", "xayB"].map(items)],
  ["an item that went meanwhile", ...["abc", "abxc", "ac", "axc"].map(items)],
])("keeps %s", (_name, from, to, present, expected) => {
  expect(carryOver(from, to, present)).toStrictEqual(expected);
});

it.each([
  ["the same words", "a b", "a c", "a d"],
  ["two insertions at one place", "", "mine", "theirs"],
  ["one of two fields", { x: 1, y: 1 }, { x: 2, y: 2 }, { x: 1, y: 3 }],
  ["a group that was removed", { g: { x: 1 } }, { g: { x: 1, y: 2 } }, {}],
  ["an item that is to go", ...["ab", "a", "aB"].map(items)],
  ["an item that has gone", ...["ab", "aB", "a"].map(items)],
  ["the order of a list", ...["abc", "bac", "acb"].map(items)],
  ["a list without ids", ["a", "b"], ["A", "b"], ["a", "B"]],
])("makes no change where both touch %s", (_name, from, to, present) => {
  expect(carryOver(from, to, present)).toBeUndefined();
});
