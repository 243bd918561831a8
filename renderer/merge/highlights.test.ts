import { expect, test } from "vitest";
import { highlights } from "./highlights.ts";

function marked(conflict) {
  const sides = highlights({ kind: "text", ...conflict });
  for (const side of ["ours", "theirs"])
    expect(sides[side].map(({ text }) => text).join("")).toBe(conflict[side]);
  return Object.values(sides).map((runs) => runs.filter(({ isMarked }) => isMarked).map(({ text }) => text));
}

test("like texts have only their differing words marked", () => {
  expect(marked({ ours: "She wears a red cap at sea.", theirs: "She wears a green cap at sea." })).toEqual([
    ["red"],
    ["green"],
  ]);
});

test("a short change is marked whole within its context", () => {
  expect(marked({ before: "帽子は", ours: "赤い", theirs: "緑だ", after: "。" })).toEqual([
    ["赤い"],
    ["緑だ"],
  ]);
});

test("a rewrite is left unmarked", () => {
  const [ours, theirs] = ["Keeps a lighthouse. ".repeat(9), "Sells maps inland! ".repeat(9)];
  expect(marked({ before: "Ash. ", ours, theirs })).toEqual([[], []]);
});
