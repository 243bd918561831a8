/** What holds for every adapter. See `testing/apps.ts` for how to run it against a real app. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { addOne, draft, filesHolding } from "../library/testing/scratch-library.ts";
import { APP_IDS } from "./testing/apps.ts";
import { connectedTo } from "./testing/connected.ts";

const SECTIONS = { body: "Tall and thin.", quirks: "Hums at night." };
const ASH = { body: { name: "Ash", content: "I tend the bar.", sections: SECTIONS } };
const TEXT = "I tend the bar.\n\nBody: Tall and thin.\n\nQuirks: Hums at night.";
const PICTURES = [sample("rolecall/twin-card.png"), sample("other/risu-basic.png")];

describe.each(APP_IDS)("%s", (id) => {
  async function inStep(persona = ASH) {
    const scene = await connectedTo([id]);
    const ours = await addOne(scene.library, persona);
    await scene.link(ours);
    expect(await scene.sync()).toMatchObject([{ id: ours, outcome: "sent", notes: [] }]);
    const { key } = await scene.app.only();
    const retype = async (from, to) =>
      scene.app.edit(key, { description: (await scene.app.only()).description.replace(from, to) });
    return { ...scene, ours, key, retype };
  }

  test("a linked persona is made once, after a dry run that changes nothing", async () => {
    const { library, app, link, outcomes } = await connectedTo([id]);
    await link((await library.add([ASH, draft("Not linked")]))[0]);
    expect([await outcomes({ dryRun: true }), await app.list()]).toEqual([["sent"], []]);
    expect([await outcomes(), await outcomes()]).toEqual([["sent"], ["same"]]);
    expect(await app.list()).toMatchObject([{ name: "Ash", description: TEXT }]);
  });

  test("edits go both ways, and theirs arrive in their section", async () => {
    const { ours, app, set, bodyOf, outcomes, retype } = await inStep();
    await retype("Hums", "Sings");
    expect(await outcomes()).toEqual(["received"]);
    await retype("Tall", "Short");
    await set(ours, { name: "Ashley", content: "I own the bar." });
    expect([await outcomes(), await outcomes()]).toEqual([["merged"], ["same"]]);
    expect((await bodyOf(ours)).sections).toEqual({ body: "Short and thin.", quirks: "Sings at night." });
    expect(await app.list()).toMatchObject([
      { name: "Ashley", description: "I own the bar.\n\nBody: Short and thin.\n\nQuirks: Sings at night." },
    ]);
  });

  test.each([
    ["ours", "Whistles", "Sings"],
    ["theirs", "Sings", "Whistles"],
  ])("a conflict waits; preferring %s keeps the other in history", async (prefer, won, lost) => {
    const { ours, library, app, set, bodyOf, sync, outcomes, retype } = await inStep();
    await retype("Hums", "Sings");
    await set(ours, { "sections.quirks": "Whistles at night." });
    expect(await sync()).toMatchObject([
      { outcome: "conflict", conflicts: [{ fields: ["sections.quirks"] }] },
    ]);
    expect([(await app.only()).description, (await bodyOf(ours)).sections.quirks]).toEqual([
      TEXT.replace("Hums", "Sings"),
      "Whistles at night.",
    ]);
    await sync({ prefer });
    expect([(await app.only()).description, (await bodyOf(ours)).sections.quirks]).toEqual([
      TEXT.replace("Hums", won),
      `${won} at night.`,
    ]);
    expect(JSON.stringify(await library.history.list(ours))).toContain(lost);
    expect(await outcomes()).toEqual(["same"]);
  });

  test("a stale tab's old text is a question", async () => {
    const { ours, key, app, set, outcomes, bodyOf } = await inStep();
    await set(ours, { content: "I own the bar." });
    await outcomes();
    await app.edit(key, { description: TEXT });
    expect([await outcomes(), (await bodyOf(ours)).content]).toEqual([["conflict"], "I own the bar."]);
  });

  test("nothing is deleted on either side, and a missing copy is made again only on request", async () => {
    const { ours, key, app, library, link, outcomes } = await inStep();
    await library.trash([ours]);
    expect([await outcomes(), (await app.list()).length]).toEqual([[], 1]);
    await library.restore([ours]);
    await app.remove(key);
    expect([await outcomes(), await app.list(), (await library.list()).length]).toEqual([["missing"], [], 1]);
    await link(ours);
    expect([await outcomes(), await outcomes(), await app.list()]).toMatchObject([
      ["sent"],
      ["same"],
      [{ description: TEXT }],
    ]);
  });

  test("portraits go both ways, and ours does not come back as a new one", async () => {
    const { ours, key, app, library, set, bodyOf, portrait, outcomes } = await inStep();
    const before = (await app.only()).picture;
    await set(ours, { "media.portrait": await portrait(PICTURES[0]) });
    await library.edit(ours, (stored) => ({ ...stored, crop: { x: 0, y: 0, width: 1, height: 0.5 } }));
    expect([await outcomes(), await outcomes()]).toEqual([["sent"], ["same"]]);
    expect((await app.only()).picture).not.toBe(before);
    await app.setPicture(key, readFileSync(PICTURES[1]));
    expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
    expect(await library.blobs.read((await bodyOf(ours)).media.portrait.ref)).toEqual(
      app.keptPicture?.(key) ?? readFileSync(PICTURES[1]),
    );
  });

  test.runIf(id === "sillytavern")("a portrait that is removed here gives way to a drawn one", async () => {
    const { ours, app, set, bodyOf, portrait, outcomes } = await inStep();
    const drawn = (await app.only()).picture;
    await set(ours, { "media.portrait": await portrait(PICTURES[0]) });
    await outcomes();
    await set(ours, { "media.portrait": undefined });
    expect([await outcomes(), await outcomes()]).toEqual([["sent"], ["same"]]);
    expect([(await app.only()).picture === drawn, (await bodyOf(ours)).media?.portrait]).toEqual([
      true,
      undefined,
    ]);
  });

  test.runIf(id !== "sillytavern")(
    "a portrait that is removed here goes where the app allows, and stays gone",
    async () => {
      const { ours, app, set, bodyOf, portrait, outcomes } = await inStep();
      const picture = await portrait(PICTURES[0]);
      const canRemove = id === "marinara";
      await set(ours, { "media.portrait": picture });
      await outcomes();
      await set(ours, { "media.portrait": undefined });
      expect([await outcomes(), await outcomes()]).toEqual([[canRemove ? "sent" : "same"], ["same"]]);
      expect([(await app.only()).picture === null, (await bodyOf(ours)).media?.portrait]).toEqual([
        canRemove,
        undefined,
      ]);
      await set(ours, { "media.portrait": picture });
      await outcomes();
      expect((await app.only()).picture).not.toBeNull();
    },
  );

  test("details that are sent stay as they are, at the syncs that follow", async () => {
    const { ours, set, bodyOf, sync, outcomes, retype } = await inStep();
    const pronounSet = { subjective: "she", objective: "her", possessive: "her" };
    await set(ours, { identity: { tagline: "Barkeep", pronouns: "she/her", pronounSet } });
    const { identity } = await bodyOf(ours);
    expect(await sync()).toMatchObject([{ notes: [] }]);
    await retype("Hums", "Sings");
    expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
    expect((await bodyOf(ours)).identity).toEqual(identity);
  });

  test("a pull matches what is here, asks about a lookalike, and writes nothing there", async () => {
    const { library, app, pull, outcomes } = await connectedTo([id]);
    const [ash, bea] = await library.add([ASH, draft("Bea", "I keep bees on the roof of the old mill.")]);
    for (const [name, description] of [
      ["Ash", TEXT],
      ["Bea", "I keep doves on the roof of the old mill."],
      ["Cy", "New."],
    ])
      await app.add({ name, description });
    const before = await app.list();
    const byName = Object.fromEntries((await pull()).map(({ name, id, outcome }) => [name, [id, outcome]]));
    expect(byName).toEqual({
      Ash: [ash, "same"],
      Bea: [bea, "conflict"],
      Cy: [expect.any(String), "received"],
    });
    await pull();
    expect([await app.list(), (await library.list()).length]).toEqual([before, 3]);
    expect((await library.get(ash)).body).toEqual(ASH.body);
    expect(await outcomes()).not.toContain("failed");
  });

  test("a link can name a variant", async () => {
    const short = {
      id: "s",
      name: "Short",
      overrides: ["sections.body", "sections.quirks"],
      body: { name: "", content: "" },
    };
    const { library, app, link, outcomes } = await connectedTo([id]);
    await link(await addOne(library, { ...ASH, variants: [short] }), "short");
    expect([await outcomes(), await outcomes(), await app.list()]).toMatchObject([
      ["sent"],
      ["same"],
      [{ name: "Ash", description: "I tend the bar." }],
    ]);
  });

  test("no password is kept", async () => {
    const { library } = await inStep();
    expect(filesHolding(library.home, process.env.LUMIVERSE_PASSWORD ?? "correct horse")).toEqual([]);
  });
});

const BLOCKS = [
  { id: "coat", label: "Coat", text: "Wears a coat.", enabled: true },
  { id: "gown", label: "Gown", text: "Wears a gown.", enabled: false },
  { id: "rain", label: "Rain", text: "It rains.", enabled: true, shared: "rain" },
];

test("one edit reaches the other two apps in one sync, and outfits can be switched back and forth", async () => {
  const { library, apps, link, outcomes, bodyOf } = await connectedTo(APP_IDS);
  const [st, lumiverse, marinara] = apps;
  const ours = await addOne(library, {
    body: { name: "Ash", content: "I tend the bar.", blocks: BLOCKS },
    tags: ["noir"],
    folder: "Town",
  });
  await link(ours);
  expect(await outcomes()).toEqual(["sent", "sent", "sent"]);
  expect([await lumiverse.raw(), await marinara.raw()]).toMatchObject([
    [{ folder: "Town" }],
    [{ tags: '["noir"]' }],
  ]);

  const { key } = await st.only();
  await st.edit(key, { description: (await st.only()).description.replace("rains", "snows") });
  expect([await outcomes(), await outcomes()]).toEqual([
    ["sent", "sent", "received"],
    ["same", "same", "same"],
  ]);
  expect(
    JSON.stringify([await marinara.raw(), await lumiverse.call("GET", "/global-addons?limit=1000")]).match(
      /It snows/g,
    ),
  ).toHaveLength(2);

  for (const enabled of [true, false, true]) {
    const [{ id, metadata }] = await lumiverse.raw();
    await lumiverse.edit(id, {
      metadata: {
        ...metadata,
        theirs: 1,
        addons: metadata.addons.map((addon) => (addon.id === "gown" ? { ...addon, enabled } : addon)),
      },
    });
    expect(await outcomes()).toEqual(["received", "sent", "sent"]);
    expect((await st.only()).description.includes("gown")).toBe(enabled);
  }
  await marinara.edit((await marinara.only()).key, { tags: '["noir","rain"]' });
  await library.edit(ours, (stored) => ({
    ...stored,
    body: { ...stored.body, blocks: stored.body.blocks.slice(1) },
  }));
  await outcomes();
  expect((await lumiverse.raw())[0].metadata).toMatchObject({ theirs: 1, addons: [{ id: "gown" }] });
  expect([(await library.get(ours)).tags, (await bodyOf(ours)).blocks.length]).toEqual([["noir", "rain"], 2]);
});
