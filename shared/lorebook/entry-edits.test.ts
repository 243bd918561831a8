import { expect, test } from "vitest";
import { newEntry } from "./entry.ts";
import { movedToEnd, splitKeys, suggestKeys, withChange, withCopies } from "./entry-edits.ts";
import { newLorebook } from "./lorebook.ts";
import { patchBetween, patched } from "./patch.ts";

const entries = ["a", "b", "c"].map((id) => newEntry({ id, title: id, sticky: 2 }));
const base = { ...newLorebook("Harbour"), description: "Notes", entries };

test.each([
  ["tide, ebb、潮", ["tide", "ebb", "潮"]],
  ["/a{1,3}/i, tide", ["/a{1,3}/i", "tide"]],
  ["tide, /a{1,", ["tide", "/a{1,"]],
  ["and/or, /a\\/b,c/", ["and/or", "/a\\/b,c/"]],
])("the keys in %s", (text, keys) => {
  expect(splitKeys(text).map((key) => key.trim())).toEqual(keys);
});

test("names are suggested as keys, and the first word of a sentence is not", () => {
  expect(suggestKeys("She left Port Ansel with Oda. Then she missed Oda.")).toEqual(["Port Ansel", "Oda"]);
});

test("a patch holds only what changed, and gives the draft back", () => {
  const edited = entries.with(1, withChange(entries[1], { content: "New", sticky: undefined }));
  expect(edited[1]).not.toHaveProperty("sticky");
  expect(patchBetween(base, { ...base, entries: edited })).toEqual({ ...base, entries: [edited[1]] });
  const b = new Set(["b"]);
  for (const next of [
    edited,
    entries.slice(0, 2),
    withCopies(entries, b),
    movedToEnd(edited, b, "top"),
    [],
  ]) {
    const draft = { ...newLorebook("Renamed"), entries: next };
    expect(patched(base, patchBetween(base, draft))).toEqual(draft);
  }
});
