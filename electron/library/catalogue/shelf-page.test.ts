import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { shelfQuery } from "../../../shared/library/shelf.ts";
import { seededRandom } from "../testing/big-library.ts";
import { addOne, draft, rewrite, scratchLibrary } from "../testing/scratch-library.ts";
import { shelfPage } from "./shelf-page.ts";

const rows = async (library, query = {}, offset = 0, limit = 50) =>
  (await shelfPage(library, shelfQuery.parse(query), offset, limit)).rows;
const names = async (library, query = {}) => (await rows(library, query)).map(({ name }) => name);

test.each([
  ["cafe", "She runs a Café by the quay.", "Café"],
  ["CAFÉ", "She runs a cafe\u0301 by the quay.", "cafe\u0301"],
  ["soren", "Brother of Søren.", "Søren"],
  ["strasse", "Lives on Hafenstraße now.", "straße"],
  ["灯台", "彼女は古い灯台に住んでいる。", "灯台"],
  ["らんたん", "いつもﾗﾝﾀﾝを持つ。", "ﾗﾝﾀﾝ"],
  ["등대", "그녀는 등대에 산다.", "등대"],
  ["كتاب", "تحمل كِتَاب قديم", "كِتَاب"],
  ["won't", "She won’t say.", "won’t"],
  ['"old rope"', "Rope, old; and old rope.", "old rope"],
  ["(a+b", "Proves (a+b)² for fun.", "(a+b"],
])("searching for %s finds %s", async (search, history, match) => {
  const library = await scratchLibrary();
  await library.add([
    { body: { name: "Found", content: "", sections: { history } } },
    draft("Other", "rope old"),
  ]);
  expect(await rows(library, { search })).toMatchObject([{ name: "Found", excerpt: { match } }]);
});

test("every word must occur, and matches in the name come first", async () => {
  const library = await scratchLibrary();
  await library.add([
    draft("Anna", "Knows Wren, a sailor."),
    draft("Wren", "A sailor."),
    draft("Zed", "A sailor."),
  ]);
  expect(await names(library, { search: "wren" })).toEqual(["Wren", "Anna"]);
  expect(await names(library, { search: "sailor zed" })).toEqual(["Zed"]);
});

test("scopes, orders and pages", async () => {
  const library = await scratchLibrary();
  const [ten, two, elan, gone] = await library.add([
    { ...draft("Unit 10"), tags: ["robot"] },
    { ...draft("unit 2"), tags: ["robot"], folder: "Ship" },
    { ...draft("Élan"), favourite: true },
    draft("Gone"),
  ]);
  await library.trash([gone]);
  for (const id of [elan, gone, ten]) await library.recents.note(id);
  await rewrite(library, two, "edited last");

  expect(await names(library)).toEqual(["Élan", "unit 2", "Unit 10"]);
  expect((await names(library, { sort: "edited" }))[0]).toBe("unit 2");
  expect(await names(library, { scope: { kind: "tag", name: "robot" } })).toEqual(["unit 2", "Unit 10"]);
  expect(await names(library, { scope: { kind: "folder", name: "Ship" } })).toEqual(["unit 2"]);
  expect(await names(library, { scope: { kind: "favourites" } })).toEqual(["Élan"]);
  expect(await names(library, { scope: { kind: "recent" } })).toEqual(["Unit 10", "Élan"]);
  expect(await names(library, { scope: { kind: "trash" } })).toEqual(["Gone"]);
  expect(await rows(library, {}, 1, 1)).toMatchObject([{ id: two }]);
  expect(await library.overview()).toMatchObject({
    total: 3,
    trashed: 1,
    tags: [{ name: "robot", count: 2 }],
  });
});

test("personas of one name each get a label of their own", async () => {
  const library = await scratchLibrary();
  await addOne(library, { body: { name: "Wren", content: "", attribution: { source: "sillytavern" } } });
  await addOne(library, { ...draft("wren "), folder: "Coast" });
  // Namesakes are numbered by age, so these two must be younger by the clock.
  await setTimeout(2);
  await library.add([draft("Wren"), draft("Wren")]);
  await addOne(library, draft("Alone"));
  const labels = (await rows(library)).map(({ distinction }) => distinction);
  expect(labels.sort()).toEqual(["3 of 4", "4 of 4", "Coast", "SillyTavern", undefined]);
});

test("typing, deleting and editing in any order gives what a plain scan would", async () => {
  const random = seededRandom(7);
  const word = (length) => Array.from({ length }, () => "ab c"[random(4)]).join("");
  const library = await scratchLibrary();
  library.watch(() => {});
  const texts = Array.from({ length: 30 }, () => word(12));
  const ids = await library.add(texts.map((text, index) => draft(String(index), text)));
  let search = "";
  for (let step = 0; step < 400; step++) {
    search = search.length > random(8) ? search.slice(0, -1 - random(2)) : search + word(1);
    if (step % 40 === 0) {
      texts[step / 40] = word(12);
      await rewrite(library, ids[step / 40], texts[step / 40]);
    }
    const expected = ids.filter((_, index) => search.split(" ").every((term) => texts[index].includes(term)));
    expect(
      (await library.list({ search })).map(({ id }) => id),
      search,
    ).toEqual(expected);
  }
});

test("a match in a variant's own text says which variant has it", async () => {
  const library = await scratchLibrary();
  const space = {
    id: "v",
    name: "Space",
    overrides: ["content"],
    body: { name: "", content: "A star pilot." },
  };
  await library.add([{ ...draft("Kestrel", "A river pilot."), variants: [space] }]);
  expect(await rows(library, { search: "star" })).toMatchObject([
    { excerpt: { before: "Space: A ", match: "star" } },
  ]);
  expect(await rows(library, { search: "pilot" })).toMatchObject([{ excerpt: { before: "A river " } }]);
});
