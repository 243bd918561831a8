import { expect, test } from "vitest";
import { wordChanges } from "./word-changes.ts";

const MARKS = { same: (text) => text, removed: (text) => `[-${text}]`, added: (text) => `[+${text}]` };

test.each([
  ["back to the sea.", "back to a door.", "back to [-the sea][+a door]."],
  ["تحب البحر", "تحب الجبل", "تحب [-البحر][+الجبل]"],
  ["любит море", "любит горы", "любит [-море][+горы]"],
  ["古い灯台で", "古い手紙で", "古い[-灯台][+手紙]で"],
  ["", "New", "[+New]"],
])("%s to %s changes whole words", (before, after, marked) => {
  const stretches = wordChanges(before, after).map(({ kind, text }) => MARKS[kind](text));
  expect(stretches.join("")).toBe(marked);
});
