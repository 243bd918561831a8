/** What holds of lorebooks for every adapter. */
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { newEntry } from "../../shared/lorebook/entry.ts";
import { linkedLorebooks, withLorebook, withoutLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { addOne, draft } from "../library/testing/scratch-library.ts";
import { Journals } from "./journal/journals.ts";
import { undoChange } from "./journal/undo-change.ts";
import { APP_IDS } from "./testing/apps.ts";
import { connectedTo } from "./testing/connected.ts";

const entry = (title, content) => ({ title, keys: [title.toLowerCase()], content });
const HARBOUR = [entry("Ferry", "The ferry leaves at dusk."), entry("Light", "The light is green.")];
const FAMILY = [entry("Sister", "Her sister keeps bees.")];
const texts = (entries) => entries.map(({ content }) => content).sort();

async function loreScene(ids) {
  const scene = await connectedTo(ids);
  const { library } = scene;
  const addBook = (name, entries) =>
    library.lorebooks.add({ name, settings: {}, entries: entries.map(newEntry) });
  const give = async (persona, book) => {
    const record = await library.lorebooks.get(book);
    await library.edit(persona, (stored) => withLorebook(stored, record));
  };
  const [ash, harbour] = [await addOne(library, draft("Ash", "I row.")), await addBook("Harbour", HARBOUR)];
  await give(ash, harbour);
  await scene.link(ash);
  const keysThere = async (app, name = "Ash") =>
    app.lorebooks.attachedTo((await app.list()).find((each) => each.name === name).key);
  return {
    ...{ ...scene, ash, harbour, addBook, give, keysThere },
    here: async (book = harbour) => texts((await library.lorebooks.get(book)).entries),
    booksOf: async (persona) => linkedLorebooks(await library.get(persona)),
    there: async (app = scene.app, name = "Ash") =>
      texts((await Promise.all((await keysThere(app, name)).map(app.lorebooks.entries))).flat()),
    editHere: (change, book = harbour) =>
      library.lorebooks.edit(book, (stored) => ({ ...stored, entries: change(stored.entries) })),
    async retype(from, to, app = scene.app) {
      for (const key of await keysThere(app))
        for (const { id, content } of await app.lorebooks.entries(key))
          if (content.includes(from))
            await app.lorebooks.editEntry(key, id, { content: content.replace(from, to) });
    },
  };
}

const replacing = (from, to) => (entries) =>
  entries.map((each) => ({ ...each, content: each.content.replace(from, to) }));

describe.each(APP_IDS)("%s", (id) => {
  async function inStep() {
    const scene = await loreScene([id]);
    expect(await scene.sync()).toMatchObject([{ outcome: "sent", notes: [] }]);
    return { ...scene, books: scene.app.lorebooks, key: (await scene.keysThere(scene.app))[0] };
  }

  test("a lorebook is made once, beside a namesake that stays as it is", async () => {
    const { app, outcomes, there } = await loreScene([id]);
    const stranger = await app.lorebooks.add("Harbour");
    await app.lorebooks.addEntry(stranger, entry("Dragon", "A dragon sleeps here."));
    expect([await outcomes({ dryRun: true }), await outcomes(), await outcomes()]).toEqual([
      ["sent"],
      ["sent"],
      ["same"],
    ]);
    expect([await there(), texts(await app.lorebooks.entries(stranger))]).toEqual([
      texts(HARBOUR),
      ["A dragon sleeps here."],
    ]);
    expect(await app.lorebooks.list()).toHaveLength(2);
  });

  test("entries are added, edited and removed on both sides at once", async () => {
    const { library, books, key, outcomes, here, there, editHere, retype } = await inStep();
    await retype("dusk", "dawn");
    await books.removeEntry(key, (await books.entries(key)).find(({ title }) => title === "Light").id);
    await books.addEntry(key, entry("Gull", "Gulls steal."));
    await editHere((entries) => [
      ...replacing("The ferry", "The last ferry")(entries),
      newEntry(entry("Tide", "The tide turns.")),
    ]);
    expect([await outcomes({ dryRun: true }), await outcomes(), await outcomes()]).toEqual([
      ["merged"],
      ["merged"],
      ["same"],
    ]);
    const merged = ["Gulls steal.", "The last ferry leaves at dawn.", "The tide turns."];
    expect([await here(), await there()]).toEqual([merged, merged]);

    const blobs = readdirSync(library.blobs.folder).length;
    await editHere((entries) => entries.filter(({ title }) => title !== "Gull"));
    expect([await outcomes(), await there()]).toEqual([["sent"], merged.slice(1)]);
    expect(readdirSync(library.blobs.folder)).toHaveLength(blobs);
  });

  test("a change to a lorebook is undone on both sides, and later edits stay", async () => {
    const { library, app, harbour, books, key, outcomes, there, editHere, retype } = await inStep();
    await books.removeEntry(key, (await books.entries(key)).find(({ title }) => title === "Ferry").id);
    await retype("light is", "lamp is");
    await editHere((entries) => [
      ...replacing("green", "red")(entries),
      newEntry(entry("Tide", "It turns.")),
    ]);
    await outcomes();
    await editHere(replacing("The lamp", "A lamp"));
    const { changes } = await new Journals(library).read(app.connection);
    expect(changes).toMatchObject([
      { kind: "sent", lorebook: harbour },
      { kind: "received", lorebook: harbour },
      { kind: "made" },
    ]);
    await undoChange(library, app.connection, changes[0].id, {});
    expect([await outcomes(), await there()]).toEqual([["sent"], ["A lamp is green."]]);
    await editHere(replacing("A lamp", "The lamp"));
    await undoChange(library, app.connection, changes[1].id, {});
    expect([await outcomes(), await there()]).toEqual([["sent"], texts(HARBOUR)]);
  });

  test("a conflict waits, and the side that loses is in history", async () => {
    const { library, harbour, sync, outcomes, here, there, editHere, retype } = await inStep();
    await retype("green", "red");
    await editHere(replacing("green", "blue"));
    expect(await sync()).toMatchObject([
      { outcome: "conflict", conflicts: [{ ours: "blue", theirs: "red" }] },
    ]);
    expect([(await here())[1], (await there())[1]]).toEqual(["The light is blue.", "The light is red."]);
    await sync({ prefer: "ours" });
    expect([await outcomes(), (await there())[1]]).toEqual([["same"], "The light is blue."]);
    expect(JSON.stringify(await library.lorebooks.history.list(harbour))).toContain("is red");
  });

  test("several lorebooks reach the app, and each edit comes back to its own", async () => {
    const { ash, library, books, addBook, give, sync, outcomes, here, there, retype } = await inStep();
    const family = await addBook("Family", FAMILY);
    await give(ash, family);
    const joining = [expect.stringContaining("2 will be joined into a new one there, “Ash lore”")];
    expect(await sync({ dryRun: true })).toMatchObject([{ notes: id === "marinara" ? [] : joining }]);
    expect([await outcomes(), await there()]).toEqual([["sent"], texts([...HARBOUR, ...FAMILY])]);
    await retype("bees", "doves");
    await retype("dusk", "dawn");
    expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
    expect([await here(family), (await here())[0]]).toEqual([
      ["Her sister keeps doves."],
      "The ferry leaves at dawn.",
    ]);

    await library.edit(ash, (stored) => withoutLorebook(stored, family));
    expect([await outcomes(), await there()]).toEqual([["sent"], await here()]);
    await give(ash, family);
    expect([await outcomes(), await outcomes(), (await there()).length]).toEqual([["sent"], ["same"], 3]);
    expect([(await books.list()).length, (await library.lorebooks.list()).length]).toEqual([2, 2]);
  });

  test("an edit there reaches another persona that has the same lorebook", async () => {
    const { app, library, harbour, give, link, outcomes, there, retype } = await inStep();
    const bea = await addOne(library, draft("Bea", "I bake."));
    await give(bea, harbour);
    await link(bea);
    await outcomes();
    await retype("dusk", "dawn");
    await outcomes();
    expect([(await there(app, "Bea"))[0], await outcomes()]).toEqual([
      "The ferry leaves at dawn.",
      ["same", "same"],
    ]);
    expect(await library.lorebooks.list()).toHaveLength(1);
  });

  test("one that is detached there is unlinked here, and one that is deleted there is missing", async () => {
    const { ash, harbour, app, books, key, link, sync, outcomes, booksOf, there } = await inStep();
    const persona = (await app.only()).key;
    await books.detach(key, persona);
    expect([await outcomes(), await booksOf(ash)]).toEqual([["received"], []]);
    await books.attach(key, persona);
    expect([await outcomes(), await booksOf(ash)]).toEqual([["received"], [harbour]]);
    await books.remove(key);
    expect(await sync()).toMatchObject([
      { outcome: "missing", notes: [expect.stringContaining("“Harbour” is gone")] },
    ]);
    expect([await booksOf(ash), await books.list()]).toEqual([[harbour], []]);
    await link(ash);
    expect([await outcomes(), await outcomes(), await there()]).toEqual([["sent"], ["same"], texts(HARBOUR)]);
  });

  test("a pull brings a persona's lorebook, and no other", async () => {
    const { app, library, pull, outcomes } = await connectedTo([id]);
    const [own, other] = [await app.lorebooks.add("Family"), await app.lorebooks.add("A character's")];
    for (const key of [own, other]) await app.lorebooks.addEntry(key, FAMILY[0]);
    const key = await app.add({ name: "Cy", description: "New." });
    await app.setPicture(key, sample("rolecall/twin-card.png"));
    await app.lorebooks.attach(own, key);
    const before = await app.lorebooks.entries(own);
    const [{ id: cy }] = await pull();
    const [book, ...rest] = await library.lorebooks.list();
    expect([book, rest, linkedLorebooks(await library.get(cy))]).toMatchObject([
      { name: "Family", entryCount: 1 },
      [],
      [book.id],
    ]);
    expect([await outcomes(), await app.lorebooks.entries(own)]).toEqual([["same"], before]);
    expect(await library.history.list(cy)).toEqual([]);
  });
});

test.runIf(APP_IDS.length > 1)(
  "an entry that is added in one app reaches the other two in one sync",
  async () => {
    const { apps, outcomes, keysThere, here, there } = await loreScene(APP_IDS);
    await outcomes();
    for (const app of apps) {
      await app.lorebooks.addEntry((await keysThere(app))[0], entry(app.id, `Written in ${app.id}.`));
      await outcomes();
      expect(await Promise.all(apps.map((each) => there(each)))).toEqual(Array(3).fill(await here()));
    }
    expect([(await here()).length, await outcomes()]).toEqual([5, ["same", "same", "same"]]);
  },
);
