import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { revisionOf } from "./records.ts";
import { addOne, draft, rewrite, scratchLibrary } from "./testing/scratch-library.ts";

const prose = (word, count = 50) =>
  range(count)
    .map((index) => `${word}${index * 37}`)
    .join(" ");
const OLD = prose("harbour");
const CJK = range(200)
  .map((index) => String.fromCodePoint(0x4e00 + index * 7))
  .join("");
const steps = (text, size) => range(size, text.length + size, size);

/** The versions after these saves, within a stretch that has its first version already. */
async function versionsAfter(texts) {
  const library = await scratchLibrary();
  const id = await addOne(library, draft("Wren", "first"));
  for (const text of texts) await rewrite(library, id, text);
  return (await library.history.list(id)).map(({ draft }) => draft.body.content).slice(0, -1);
}

test.each([
  ["pasted over by text of like length", [OLD, prose("lantern")], OLD],
  ["pasted over by a longer text", [OLD, prose("lantern", 200)], OLD],
  ["without spaces, pasted over", [CJK, [...CJK].reverse().join("")], CJK],
  ["deleted from its end in small steps", [OLD, ...steps(OLD, 9).map((n) => OLD.slice(0, -n))], OLD],
  ["deleted from its start in small steps", [OLD, ...steps(OLD, 9).map((n) => OLD.slice(n))], OLD],
  ["deleted a character at a time", [CJK, ...range(1, 60).map((n) => CJK.slice(0, -n))], CJK],
  ["overtyped in small steps", [OLD, ...steps(OLD, 9).map((n) => "x".repeat(n) + OLD.slice(n))], OLD],
  [
    "written after a typo, then deleted",
    ["teh", "the", OLD, ...steps(OLD, 9).map((n) => OLD.slice(0, -n))],
    OLD,
  ],
])("text that is %s is in one version, whole", async (_, texts, kept) => {
  expect(await versionsAfter(texts)).toEqual([kept]);
});

test("typing, with a typo mended at every word, makes no version", async () => {
  const typed = steps(OLD, 10).flatMap((n) => [`${OLD.slice(0, n)}qz`, OLD.slice(0, n)]);
  expect(await versionsAfter(typed)).toEqual([]);
});

test("text that moves to another field is not lost, and a section that is pasted over is kept", async () => {
  const library = await scratchLibrary();
  const id = await addOne(library, draft("Wren", "first"));
  await rewrite(library, id, OLD);
  const saveQuirks = async (quirks) =>
    library.save(
      id,
      { body: { name: "Wren", content: "", sections: { quirks } } },
      revisionOf(await library.get(id)),
    );
  await saveQuirks(OLD);
  expect(await library.history.list(id)).toHaveLength(1);
  await saveQuirks(prose("lantern"));
  expect((await library.history.list(id))[0].draft.body.sections.quirks).toBe(OLD);
});
