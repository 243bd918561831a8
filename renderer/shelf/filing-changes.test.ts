import { expect, it } from "vitest";
import { refiling } from "./filing-changes.ts";

const filed = (changes) => ({ id: "a", name: "A", tags: [], favourite: false, trashed: false, ...changes });

it("puts a removed tag back in its place", () => {
  const [after, before] = [filed({ tags: ["b"] }), filed({ tags: ["a", "b"] })];
  expect(refiling(after, before, after)).toEqual({ tags: ["a", "b"] });
});

it("leaves a tag, a folder and a star that were set elsewhere since", () => {
  const [after, before] = [filed({ tags: ["mine"], folder: "Mine" }), filed({})];
  const present = filed({ tags: ["mine", "theirs"], folder: "Theirs", favourite: true });
  expect(refiling(after, before, present)).toEqual({ addTags: [], removeTags: ["mine"] });
});
