import { expect, test } from "vitest";
import { resultsOf, summarise, withAnswers } from "./import-results.ts";

const report = (path, outcomes) => ({
  passedOver: 0,
  isCancelled: false,
  files: [
    {
      path,
      name: path,
      lorebooks: [],
      warnings: [],
      error: null,
      personas: Object.entries(outcomes).map(([key, outcome]) => ({ key, name: key, outcome })),
    },
  ],
});
const rows = ({ entries }) => entries.map(({ job, persona, kind }) => `${job} ${persona.key} ${kind}`);
const first = resultsOf(
  "1",
  report("a.json", { ash: "same", bo: "added", cy: "updated", di: "different" }),
  null,
);

test("what waits and what changed come first, and an answer moves no row", () => {
  expect(rows(first)).toEqual(["1 di different", "1 cy updated", "1 bo added", "1 ash same"]);
  const answered = withAnswers(first, "1", report("a.json", { di: "added" }));
  expect(rows(answered)[0]).toBe("1 di added");
  expect(summarise(answered)).toBe("2 personas added, 1 updated, 1 already in your library.");
});

test("a waiting choice stays with its own job when more is dropped", () => {
  expect(rows(resultsOf("2", report("b.json", { di: "added" }), first))).toEqual([
    "1 di different",
    "2 di added",
  ]);
});

test("the same file dropped again asks once", () => {
  expect(rows(resultsOf("2", report("a.json", { di: "different" }), first))).toEqual(["2 di different"]);
});
