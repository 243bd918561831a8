/** A connected copy stays its persona's through what happens around the link. */
import { cpSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { addOne, draft, scratchFolder } from "../library/testing/scratch-library.ts";
import { connectionStates } from "../use-cases/connection-states.ts";
import { connect, disconnect, linkPersonas, pullAll } from "../use-cases/connections.ts";
import { listCopies } from "../use-cases/links.ts";
import { APP_IDS } from "./testing/apps.ts";
import { connectedTo } from "./testing/connected.ts";
import { REEDS, TOWER } from "./testing/lore-scene.ts";

const ASH = { body: { name: "Ash", content: "I tend the bar.", sections: { quirks: "Hums at night." } } };
const SHORT = { id: "s", name: "Short", overrides: ["content"], body: { name: "", content: "Barkeep." } };

describe.each(APP_IDS)("a linked variant is deleted: %s", (id) => {
  async function deleted() {
    const scene = await connectedTo([id]);
    const ours = await addOne(scene.library, { ...ASH, variants: [SHORT] });
    await scene.link(ours, "Short");
    await scene.sync();
    const setVariants = (variants) => scene.library.edit(ours, (draft) => ({ ...draft, variants }));
    await setVariants(undefined);
    const { key, description } = await scene.app.only();
    await scene.app.edit(key, { description: description.replace("Hums", "Sings") });
    return { ...scene, ours, setVariants };
  }

  test("its copy is reported, left as it is, and not brought in as another persona", async () => {
    const { studio, library, ours, app, sync, pull } = await deleted();
    const lost = { hasLostVariant: true };
    expect(await sync()).toMatchObject([{ id: ours, outcome: "missing", ...lost }]);
    expect(await connectionStates(studio)).toMatchObject([{ troubles: [{ state: "missing", ...lost }] }]);
    expect(await listCopies(studio, { id: ours })).toMatchObject([lost]);
    await pull();
    expect(await library.catalogue.all("personas")).toHaveLength(1);
    expect((await app.only()).description).toBe("Barkeep.\n\nQuirks: Sings at night.");
  });

  test("linking again gives that same copy the base, and keeps what was typed there", async () => {
    const { ours, app, link, outcomes } = await deleted();
    await link(ours);
    expect([await outcomes(), await outcomes()]).toEqual([["merged"], ["same"]]);
    expect(await app.list()).toMatchObject([{ description: "I tend the bar.\n\nQuirks: Sings at night." }]);
  });

  test("it goes on when the variant is brought back", async () => {
    const { app, outcomes, setVariants } = await deleted();
    await outcomes();
    await setVariants([SHORT]);
    expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
    expect(await app.list()).toMatchObject([{ description: "Barkeep.\n\nQuirks: Sings at night." }]);
  });
});

describe.each(["sillytavern", "marinara"])("an app moves: %s", (id) => {
  /** Before the move, its copy is renamed and rewritten past all likeness, and ours is edited too. */
  async function moved() {
    const scene = await connectedTo([id]);
    const { app, studio } = scene;
    const key = await app.add({ name: "Ash", description: "I tend the bar." });
    const [{ id: ours }] = await scene.pull();
    await scene.sync();
    await app.edit(key, { name: "Birch", description: "Rows a ferry." });
    await scene.set(ours, { "sections.quirks": "Hums." });
    const place = app.install ? scratchFolder() : app.place.replace("127.0.0.1", "localhost");
    if (app.install) cpSync(app.place, place, { recursive: true });
    await disconnect(studio, { connection: app.connection });
    return { ...scene, ours, connection: (await connect(studio, { app: id, place })).id };
  }

  test.each([
    ["bringing in everything", ({ studio, connection }) => pullAll(studio, { connection })],
    ["linking", ({ studio, connection, ours }) => linkPersonas(studio, { connection, ids: [ours] })],
  ])("%s takes over the old link, and merges both edits", async (_, tie) => {
    const scene = await moved();
    const { studio, library, ours, connection, outcomes, bodyOf } = scene;
    await tie(scene);
    await outcomes();
    expect(await outcomes()).toEqual(["same"]);
    expect(await library.catalogue.all("personas")).toHaveLength(1);
    expect(await bodyOf(ours)).toMatchObject({
      name: "Birch",
      content: "Rows a ferry.",
      sections: { quirks: "Hums." },
    });
    expect(await listCopies(studio, { id: ours })).toMatchObject([{ connection }]);
  });
});

test("an old address that is disconnected after the new one was linked leaves no second copy listed", async () => {
  const { studio, app, pull } = await connectedTo(["marinara"]);
  await app.add({ name: "Ash", description: "I tend the bar." });
  const [{ id }] = await pull();
  const place = app.place.replace("127.0.0.1", "localhost");
  const { id: connection } = await connect(studio, { app: "marinara", place });
  await pull({ connection });
  await disconnect(studio, { connection: app.connection });
  expect(await listCopies(studio, { id })).toMatchObject([{ connection }]);
});

test("a pull tells those that it added from those that it only brought up to date", async () => {
  const { app, pull } = await connectedTo(["marinara"]);
  const key = await app.add({ name: "Ash", description: "I tend the bar." });
  await pull();
  await app.edit(key, { description: "I own the bar." });
  await app.add({ name: "Birch", description: "I row the ferry." });
  const pulled = (await pull()).map(({ name, outcome, isAdded }) => [name, outcome, isAdded]);
  expect(pulled.sort()).toEqual([
    ["Ash", "received", undefined],
    ["Birch", "received", true],
  ]);
});

test("linking a persona whose variant is there makes a second copy only when the base is named", async () => {
  const { library, app, link, sync } = await connectedTo(["marinara"]);
  const ours = await addOne(library, { ...ASH, variants: [SHORT] });
  const texts = async (variant) => {
    await link(ours, variant);
    await sync();
    return (await app.list()).map(({ description }) => description.split("\n")[0]).sort();
  };
  expect([await texts("Short"), await texts()]).toEqual([["Barkeep."], ["Barkeep."]]);
  expect(await texts("Base")).toEqual(["Barkeep.", "I tend the bar."]);
});

test("importing a connected folder knows a joined lorebook whose parts are there on their own too", async () => {
  const { library, app, link, sync, outcomes, bring, bodyOf } = await connectedTo(["sillytavern"]);
  const books = [];
  for (const book of [REEDS, TOWER]) books.push({ id: await library.lorebooks.add(book), name: book.name });
  const readers = { Ash: books, Birch: [books[0]], Cedar: [books[1]] };
  const ids = await library.add(
    Object.entries(readers).map(([name, own]) =>
      own.reduce((all, book) => withLorebook(all, book), draft(name, `I am ${name}.`)),
    ),
  );
  await link(ids);
  await sync();
  expect((await bring(app.install.user, "update")).map(({ outcome }) => outcome)).toEqual([
    "same",
    "same",
    "same",
  ]);
  expect((await library.lorebooks.list()).map(({ name }) => name).sort()).toEqual(["Reeds", "Tower"]);
  expect((await bodyOf(ids[0])).knowledgeRefs).toHaveLength(2);
  expect(await outcomes()).toEqual(["same", "same", "same"]);
});

test("an older copy of a connected folder brings nothing, and adds no version", async () => {
  const { library, app, pull, set, sync, bring } = await connectedTo(["sillytavern"]);
  app.add({ name: "Ash", description: "I tend the bar." });
  const older = scratchFolder();
  cpSync(app.place, older, { recursive: true });
  const [{ id }] = await pull();
  await set(id, { content: "I own the bar.", "sections.quirks": "Hums." });
  await sync();
  const versions = await library.history.list(id);
  expect([await bring(older), await bring(older)]).toMatchObject(Array(2).fill([{ id, outcome: "same" }]));
  expect(await library.history.list(id)).toEqual(versions);
});
