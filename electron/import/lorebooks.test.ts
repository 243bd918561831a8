import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { linkedLorebooks } from "../../shared/lorebook/lorebook-refs.ts";
import { fileOf, jsonAt, loreScene, REEDS } from "../sync/testing/lore-scene.ts";
import { editFileAt } from "../sync/testing/scene.ts";
import { importPaths } from "./import.ts";

const HOME = { comment: "Home", keys: ["Saltmarket"], content: "It floods.", extensions: { sticky: 2 } };
const worldInfo = (...texts) => ({
  entries: { ...texts.map((content, uid) => ({ uid, key: [content.split(" ")[0]], content })) },
});

test.each([
  ["a list", { name: "Notes", entries: [HOME] }],
  ["an object", { name: "Notes", entries: { 0: HOME } }],
  ["lorebook_v3", { spec: "lorebook_v3", data: { name: "Notes", entries: [HOME] } }],
])("a character book with %s is imported once, and given back as it came", async (_, json) => {
  const { bringLore, lorebooks, exportLore } = await loreScene();
  const path = fileOf("book.json", json);
  const [added, again] = await bringLore([path, path]);
  expect([added, again]).toMatchObject([
    { name: "Notes", entryCount: 1, outcome: "added" },
    { id: added.id, outcome: "same" },
  ]);
  expect((await lorebooks.get(added.id)).entries).toMatchObject([{ keys: ["Saltmarket"], sticky: 2 }]);
  expect(readFileSync((await exportLore(added.id, "original")).path)).toEqual(readFileSync(path));
});

describe.each(["sillytavern", "lumiverse", "marinara"])("a lorebook that went to %s", (app) => {
  test("comes back as the same one, however it is written", async () => {
    const { bringLore, lorebooks, exportLore } = await loreScene();
    const id = await lorebooks.add(REEDS);
    const { path } = await exportLore(id, app);
    expect(await bringLore([path, fileOf("Reeds (1).json", jsonAt(path))])).toMatchObject([
      { id, outcome: "same" },
      { id, outcome: "same" },
    ]);
    expect(await lorebooks.get(id)).toMatchObject(REEDS);
  });

  test("merges the edits of both sides when asked, twice over", async () => {
    const { bringLore, lorebooks, exportLore, reword, textsOf } = await loreScene();
    const id = await lorebooks.add(REEDS);
    const { path } = await exportLore(id, app);
    editFileAt(path, "noon", "dusk");
    await reword(id, "red", "green");
    expect(await bringLore(path)).toMatchObject([
      { id, outcome: "different", conflicts: [], changes: ["“Ferry” changes: text."] },
    ]);
    expect(await bringLore(path, "update")).toMatchObject([{ id, outcome: "updated" }]);
    expect((await textsOf(id))[0]).toBe("The ferry is green. It leaves at dusk.");

    editFileAt(path, "nine", "ten");
    await reword(id, "nine", "two");
    expect(await bringLore(path, "update")).toMatchObject([{ conflicts: [{ ours: "two", theirs: "ten" }] }]);
    expect((await textsOf(id)).slice(0, 2)).toEqual([
      "The ferry is green. It leaves at dusk.",
      "Owes the guild ten marks.",
    ]);
    expect(JSON.stringify(await lorebooks.history.list(id))).toContain("two marks");
    expect(await lorebooks.list()).toHaveLength(1);
  });
});

test("the mark that Lumiverse's importer leaves on a lorebook is no change", async () => {
  const { bringLore, lorebooks, exportLore } = await loreScene();
  const id = await lorebooks.add(REEDS);
  const sent = jsonAt((await exportLore(id, "lumiverse")).path);
  const back = (metadata) => bringLore(fileOf("Reeds.json", { ...sent, metadata }));
  expect(await back({ source: "import" })).toMatchObject([{ id, outcome: "same" }]);
  expect(await back({ source: "import", colour: "red" })).toMatchObject([{ id, outcome: "different" }]);
});

test("an update that is made in the window waits for a side in every conflict", async () => {
  const { library, lorebooks, exportLore, reword, textsOf } = await loreScene();
  const id = await lorebooks.add(REEDS);
  const { path } = await exportLore(id, "sillytavern");
  editFileAt(path, "nine", "ten");
  await reword(id, "nine", "two");
  const update = async (sides) =>
    (await importPaths(library, [path], { choices: () => ["update"], sides: () => sides })).files[0]
      .lorebooks[0];
  const { outcome, conflicts } = await update({});
  expect(outcome).toBe("different");
  expect(await update({ [conflicts[0].id]: "ours" })).toMatchObject({ outcome: "updated" });
  expect((await textsOf(id))[1]).toContain("two marks");
});

test("a namesake is added beside the first, even over its very file and with an update", async () => {
  const { bringLore, textsOf } = await loreScene();
  const path = fileOf("Notes.json", worldInfo("Mills grind.", "Inns pour."));
  const [first] = await bringLore(path);
  writeFileSync(path, JSON.stringify(worldInfo("Ships sail.", "Gulls cry.")));
  expect(await bringLore(path, "update")).toMatchObject([{ name: "Notes", outcome: "added" }]);
  expect(await textsOf(first.id)).toEqual(["Mills grind.", "Inns pour."]);
});

test("a changed file is the new original, and the old one is no news", async () => {
  const { bringLore, textsOf, exportLore } = await loreScene();
  const old = fileOf("Notes.json", worldInfo("Mills grind.", "Inns pour.", "Gulls cry."));
  const changed = fileOf("renamed.json", worldInfo("Inns pour.", "Ships sail.", "Gulls cry."));
  const [{ id }] = await bringLore(old);
  expect(await bringLore(changed, "update")).toMatchObject([{ id, name: "Notes", outcome: "updated" }]);
  expect(await bringLore(old, "update")).toMatchObject([{ id, outcome: "same" }]);
  expect(await textsOf(id)).toEqual(["Inns pour.", "Ships sail.", "Gulls cry."]);
  expect(readFileSync((await exportLore(id, "sillytavern")).path)).toEqual(readFileSync(changed));
});

test("an install's lorebook is updated on its own, and a stale one is a question", async () => {
  const { library, install, bring, bringLore, lorebooks } = await loreScene();
  const st = await install();
  const wren = (await bring(st.root)).find(({ name }) => name === "Wren Halloway");
  const [id] = linkedLorebooks(await library.get(wren.id));
  const path = join(st.user, "worlds", "Harbor Notes.json");
  const [before, json] = [readFileSync(path), jsonAt(path)];
  Object.values(json.entries)[0].content = "Rewritten.";
  writeFileSync(path, JSON.stringify(json));
  expect(new Set((await bring(st.root)).map(({ outcome }) => outcome))).toEqual(new Set(["same"]));
  expect(await bringLore(st.root, "update")).toMatchObject([{ id, outcome: "updated" }]);
  writeFileSync(path, before);
  expect(await bringLore(st.root)).toMatchObject([{ id, outcome: "different", conflicts: [{}] }]);
  expect(await lorebooks.list()).toHaveLength(1);
});

test.each(["a list", "tables"])(
  "a Marinara profile with its lorebooks in %s links each persona's",
  async (form) => {
    const { library, bring, lorebooks } = await loreScene();
    const profile = jsonAt(sample("marinara/marinara-profile.json"));
    const personaId = profile.data.personas[0].id;
    const books = [
      { id: "b1", name: "Oaths", personaId },
      { id: "b2", name: "Bells", personaIds: JSON.stringify([personaId]) },
      { id: "b3", name: "A character's", characterId: "c" },
    ];
    const rows = books.map(({ id, name }) => ({
      lorebookId: id,
      name,
      content: name,
      keys: '["k"]',
      locked: "false",
    }));
    if (form === "tables")
      Object.assign(profile.data.fileStorage.tables, { lorebooks: books, lorebook_entries: rows });
    else profile.data.lorebooks = books.map((book, index) => ({ ...book, entries: [rows[index]] }));
    const [{ id }] = await bring(fileOf("profile.json", profile));
    const linked = await Promise.all(
      linkedLorebooks(await library.get(id)).map((book) => lorebooks.get(book)),
    );
    expect(linked.map(({ entries: [{ title, keys, kept }] }) => [title, keys, kept])).toEqual([
      ["Oaths", ["k"], undefined],
      ["Bells", ["k"], undefined],
    ]);
    expect(await lorebooks.list()).toHaveLength(2);
  },
);

test("a character's lorebook waits for the character", async () => {
  const { bringLore } = await loreScene();
  const data = { name: "Ada", description: "Adds.", character_book: { entries: { 0: HOME } } };
  const path = fileOf("ada.json", { spec: "chara_card_v2", data });
  expect(await bringLore(path)).toEqual([]);
  expect(await bringLore(path, "as-persona")).toMatchObject([{ name: "Ada lore", entryCount: 1 }]);
});

const cardWith = (entries) =>
  fileOf("Ash.json", {
    spec: "chara_card_v2",
    data: { name: "Ash", description: "I row.", character_book: { name: "Notes", entries } },
  });

test("a setting that is out of range is kept, with a warning, alone or inside a card", async () => {
  const { library, lorebooks } = await loreScene();
  const odd = { ...HOME, extensions: { probability: "400", depth: -3 } };
  const paths = [
    fileOf("Odd.json", { entries: [odd, odd] }),
    cardWith([odd]),
    fileOf("Fine.json", { entries: [HOME] }),
  ];
  const { files } = await importPaths(library, paths, { choices: () => ["as-persona"] });
  expect(files.map(({ warnings }) => warnings)).toEqual([
    [
      "Chance should be from 0 to 100, but is 400 in “Home”. It is out of range in 1 entry besides. It was kept as written.",
      expect.stringContaining("Depth should be 0 or more, but is -3"),
    ],
    [expect.stringContaining("The lorebook “Notes”: Chance"), expect.stringContaining("Depth")],
    [],
  ]);
  expect((await lorebooks.get(files[0].lorebooks[0].id)).entries[0]).toMatchObject({
    probability: 400,
    depth: -3,
  });
});

test("a lorebook in the trash comes again with a new persona, and not with one that is here", async () => {
  const { library, lorebooks, bring } = await loreScene();
  const path = cardWith([HOME]);
  const [first] = await bring(path, "as-persona");
  await lorebooks.trash((await lorebooks.list()).map(({ id }) => id));
  await bring(path, "as-persona");
  expect(await lorebooks.list()).toEqual([]);
  await library.trash([first.id]);
  const [second] = await bring(path, "as-persona");
  const [{ id }] = await lorebooks.list();
  expect((await library.get(second.id)).lorebookRefs).toMatchObject({ Notes: { lorebook: id } });
});
