import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { readPersonaFile } from "../../../codecs/read/read.ts";
import { READABLE, sample } from "../../../codecs/testing/samples.ts";
import { sourcesOf } from "../../../shared/persona/link.ts";
import { importPaths } from "../../import/import.ts";
import {
  addOne,
  draft,
  filesHolding,
  filesUnder,
  rewrite,
  scratchFolder,
  scratchLibrary,
} from "../testing/scratch-library.ts";
import { purge } from "./purge.ts";

const BACKUP = sample("sillytavern/personas_20261225.json");
const CARD = sample("rolecall/twin-card.png");

async function libraryOf(...paths) {
  const library = await scratchLibrary();
  await importPaths(library, paths);
  const idOf = async (name) => (await library.list()).find((persona) => persona.name === name).id;
  const erase = async (id) => {
    await library.trash([id]);
    return purge(library, [id]);
  };
  const holding = async (text) => {
    await library.list({ search: "fills the index" });
    await library.catalogue.save();
    return filesHolding(library.home, text);
  };
  return { library, idOf, erase, holding };
}

async function expectEverySourceToHoldItsPersona(library) {
  for (const { id } of await library.list()) {
    const [{ key, base, escrow }] = sourcesOf(await library.get(id));
    const { blob, fileName, imported = base } = escrow;
    const { rows } = readPersonaFile({ name: fileName, bytes: await library.blobs.read(blob) });
    expect(rows.find((row) => row.key === key).draft.body.content).toBe(imported.body.content);
  }
}

test("the text leaves the record, the history, the index and a killed save's leftovers", async () => {
  const { library, erase, holding } = await libraryOf();
  const [id, other] = await library.add([draft("Wren", "First secret"), draft("Pip", "Stays here")]);
  await rewrite(library, id, "Second secret");
  writeFileSync(`${library.records.path("personas", id)}.1.tmp`, "Third secret");
  expect(await holding(" secret")).toHaveLength(5);

  expect(await erase(id)).toEqual([]);
  expect(await holding(" secret")).toEqual([]);
  expect(await library.list({ search: "stays" })).toMatchObject([{ id: other }]);
});

test("a blob is kept for what names it, not for a text that happens to spell its hash", async () => {
  const { library, erase } = await libraryOf();
  const ref = await library.blobs.put(Buffer.from("picture"));
  const portrait = { role: "portrait", ref };
  const [first, second] = await library.add([
    { body: { name: "Wren", content: "", media: { portrait } } },
    { body: { name: "Pip", content: "", media: { portraits: [portrait] } } },
    draft("Ash", ref),
  ]);
  await erase(first);
  expect(filesUnder(library.blobs.folder)).toEqual([ref]);
  await erase(second);
  expect(filesUnder(library.blobs.folder)).toEqual([]);
});

test("only what is in the trash can be deleted for good", async () => {
  const { library } = await libraryOf();
  const id = await addOne(library, draft("Wren"));
  await purge(library, [id]);
  expect(await library.list()).toMatchObject([{ id }]);
});

test.each([
  ["sillytavern/personas_20261225.json", "Tobias Fenn", "ink-stained cuffs"],
  ["sillytavern/data", "Tobias Fenn", "ink-stained cuffs"],
  ["lumiverse/lumiverse-personas-2026-07-20.json", "Wren Halloway", "the shifting sandbars"],
])("%s keeps its other personas and nothing of %s", async (path, name, words) => {
  const { library, idOf, erase, holding } = await libraryOf(sample(path));
  expect((await holding(words)).join()).toContain("blobs");
  expect(await erase(await idOf(name))).toEqual([]);
  expect([...(await holding(words)), ...(await holding(name))]).toEqual([]);
  await expectEverySourceToHoldItsPersona(library);
});

test("a later backup, kept for another persona's sake, loses the text too", async () => {
  const { library, idOf, erase, holding } = await libraryOf(BACKUP);
  const later = join(scratchFolder(), "later.json");
  writeFileSync(later, readFileSync(BACKUP, "utf8").replace("every Tuesday", "every Friday"));
  await importPaths(library, [later], { choices: () => ["update"] });
  expect((await holding("ink-stained cuffs")).filter((file) => file.startsWith("blobs"))).toHaveLength(2);

  await erase(await idOf("Tobias Fenn"));
  expect(await holding("ink-stained cuffs")).toEqual([]);
  await expectEverySourceToHoldItsPersona(library);
});

test("a card that another persona has as its portrait keeps its pixels and loses its text", async () => {
  const { library, idOf, erase, holding } = await libraryOf(CARD);
  const card = await idOf("Tobiah Quill");
  const { media } = (await library.get(card)).body;
  const other = await addOne(library, { body: { name: "Pip", content: "", media } });
  expect(await holding("lighthouse at Gannet Point")).toContain(join("blobs", media.portrait.ref));

  expect(await erase(card)).toEqual([]);
  expect(await holding("lighthouse at Gannet Point")).toEqual([]);
  const picture = await library.blobs.read((await library.get(other)).body.media.portrait.ref);
  expect(PNG.sync.read(picture).data.equals(PNG.sync.read(readFileSync(CARD)).data)).toBe(true);
});

test("a file that a duplicate still comes from is named, and goes with the last copy", async () => {
  const { library, idOf, erase, holding } = await libraryOf(CARD);
  const card = await idOf("Tobiah Quill");
  const [copy] = await library.duplicate([card]);
  expect(await erase(card)).toEqual(["twin-card.png"]);
  await expectEverySourceToHoldItsPersona(library);
  expect(await erase(copy)).toEqual([]);
  expect(await holding("lighthouse at Gannet Point")).toEqual([]);
});

test("a file that a damaged record names is named, and that record is left untouched", async () => {
  const { library, idOf, erase } = await libraryOf(BACKUP);
  const path = library.records.path("personas", await idOf("Pip"));
  const damaged = readFileSync(path, "utf8").slice(0, -3);
  writeFileSync(path, damaged);
  expect(await erase(await idOf("Tobias Fenn"))).toEqual(["personas_20261225.json"]);
  expect(readFileSync(path, "utf8")).toBe(damaged);
});

test("deleting every sample of every format, half at a time, leaves only lorebooks that none linked", async () => {
  const { library } = await libraryOf(...READABLE.map(sample));
  const ids = (await library.list()).map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(40);
  for (const half of [0, 1]) {
    const leaving = ids.filter((_, index) => index % 2 === half);
    await library.trash(leaving);
    expect(await purge(library, leaving)).toEqual([]);
    await expectEverySourceToHoldItsPersona(library);
  }
  const left = await Promise.all((await library.lorebooks.list()).map(({ id }) => library.lorebooks.get(id)));
  const books = left.flatMap(({ id, links }) => [id, links[0].blob]);
  expect(filesUnder(library.home).filter((file) => !books.some((id) => file.includes(id)))).toEqual([
    "library.json",
  ]);
});
