import { expect, it } from "vitest";
import { patternRunner } from "./run-patterns.ts";

const text = `${"a".repeat(60)}! reed`;

it("stops a pattern that would run for years, and still runs those around it", () => {
  const patterns = [/reed/g, /(a+)+$/, /(?<=! )r(e)\1/, /fen/];
  const searches = patterns.map((pattern) => ({ pattern, text }));
  for (const _ of [1, 2]) expect(patternRunner()(searches)).toEqual([66, "stopped", 65, "no-match"]);
  expect(patternRunner()([{ pattern: /(a+)+$/, text: `${"b".repeat(70)}aa` }])).toEqual([72]);
});

it("gives up on a thousand such patterns together", () => {
  const searches = Array.from({ length: 1000 }, (_, index) => ({
    pattern: new RegExp(`(a*)*b${index}`),
    text,
  }));
  expect(new Set(patternRunner()(searches))).toEqual(new Set(["stopped"]));
});
