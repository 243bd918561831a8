import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sample } from "../../../codecs/testing/samples.ts";
import { purge } from "../../library/purge/purge.ts";
import { addOne, draft, filesHolding } from "../../library/testing/scratch-library.ts";
import { disconnect } from "../../use-cases/connections.ts";
import { Connections } from "../connections.ts";
import { Syncer } from "../syncer.ts";
import { APP_IDS } from "../testing/apps.ts";
import { connectedTo } from "../testing/connected.ts";
import { Journals, MOST_CHANGES } from "./journals.ts";
import { previewUndo, undoChange } from "./undo-change.ts";

const SECTIONS = { body: "Tall and thin.", quirks: "Hums at night." };
const ASH = { body: { name: "Ash", content: "I tend the quagmire bar.", sections: SECTIONS } };

async function inStep(id = "marinara") {
  const scene = await connectedTo([id]);
  const { library, app } = scene;
  const ours = await addOne(library, ASH);
  await scene.link(ours);
  await scene.sync();
  const { key } = await app.only();
  const journals = new Journals(library);
  const read = () => journals.read(app.connection);
  const newest = async (kind) => (await read()).changes.find((change) => change.kind === kind).id;
  return {
    ...{ ...scene, ours, key, journals, read, newest },
    kinds: async () => (await read()).changes.map(({ kind }) => kind),
    retype: async (from, to) =>
      app.edit(key, { description: (await app.only()).description.replace(from, to) }),
    undo: async (kind, sides = {}) => undoChange(library, app.connection, await newest(kind), sides),
  };
}

describe.each(APP_IDS)("%s", (id) => {
  test("a sent change and a received one are undone on both sides, and later edits stay", async () => {
    const { ours, app, set, sync, outcomes, retype, undo, kinds, bodyOf } = await inStep(id);
    await retype("Hums", "Sings");
    await set(ours, { "sections.body": "Short and thin." });
    await sync();
    expect(await kinds()).toEqual(["sent", "received", "made"]);
    await set(ours, {
      "sections.quirks": "Sings at night and at dawn.",
      "sections.body": "Short and thin, with a limp.",
    });
    await undo("sent");
    await undo("received");
    const sections = { body: "Tall and thin, with a limp.", quirks: "Hums at night and at dawn." };
    expect((await bodyOf(ours)).sections).toEqual(sections);
    expect([await outcomes(), await outcomes()]).toEqual([["sent"], ["same"]]);
    expect((await app.only()).description).toContain(`${sections.body}\n\nQuirks: ${sections.quirks}`);
    await expect(undo("received")).rejects.toThrow("undone already");
  });
});

test("a change names the parts that it touched", async () => {
  const { ours, app, key, set, sync, retype, read } = await inStep();
  await retype("Hums", "Sings");
  await app.edit(key, { tags: '["inn"]' });
  await set(ours, { name: "Ashley" });
  await sync();
  expect((await read()).changes.map(({ kind, parts }) => [kind, parts])).toEqual([
    ["sent", ["Name"]],
    ["received", ["Quirks", "Tags"]],
    ["made", undefined],
  ]);
});

test("an undo asks where a later edit touches the same words", async () => {
  const { ours, app, library, set, sync, retype, undo, newest, bodyOf } = await inStep();
  await retype("Hums", "Sings");
  await sync();
  await set(ours, { "sections.quirks": "Whistles at night." });
  await expect(undo("received")).rejects.toThrow("later edit");
  const { conflicts } = await previewUndo(library, app.connection, await newest("received"));
  await undo("received", { [conflicts[0].id]: "theirs" });
  expect((await bodyOf(ours)).sections.quirks).toBe("Hums at night.");
  expect(JSON.stringify(await library.history.list(ours))).toContain("Whistles");
});

test("a folder and a portrait that came in go back too", async () => {
  const { ours, app, key, library, set, sync, undo, portrait } = await inStep("lumiverse");
  const first = await portrait(sample("rolecall/twin-card.png"));
  await set(ours, { "media.portrait": first });
  await sync();
  await app.edit(key, { folder: "Tavern" });
  await app.setPicture(key, await library.blobs.read((await portrait(sample("other/risu-basic.png"))).ref));
  await sync();
  await set(ours, { name: "Ashley" });
  await undo("received");
  const { folder, body } = await library.get(ours);
  expect([folder, body.name, body.media.portrait.ref]).toEqual([undefined, "Ashley", first.ref]);
});

test("undoing a new copy lets it go, and undoing a new persona trashes it", async () => {
  const { app, library, pull, undo, outcomes } = await inStep();
  await app.add({ name: "Birch", description: "I row." });
  await pull();
  await undo("added");
  await undo("made");
  expect((await library.list()).map(({ name, apps }) => [name, apps])).toEqual([["Ash", undefined]]);
  expect([await outcomes(), (await app.list()).length]).toEqual([[], 2]);
});

test("a conflict stands through an outage and a sync of another persona", async () => {
  const { ours, app, library, set, sync, retype, read, link } = await inStep();
  await retype("Hums", "Sings");
  await set(ours, { "sections.quirks": "Whistles at night." });
  await sync();
  const other = await addOne(library, draft("Birch"));
  await link(other);
  await sync({ only: { persona: other } });
  app.server.faults.before = () => Promise.reject(new Error("off"));
  await sync();
  expect(await read()).toMatchObject({
    problem: { message: expect.stringContaining("does not answer") },
    troubles: [{ persona: ours, state: "conflict" }],
  });
  app.server.faults.before = undefined;
  await sync({ prefer: "ours" });
  expect(await read()).toEqual({ troubles: [], changes: expect.any(Array) });
});

test("neither a plan nor a pull is a connection's first sync", async () => {
  const { app, library, sync, pull, link } = await connectedTo(["marinara"]);
  await link(await addOne(library, ASH));
  await sync({ dryRun: true });
  await pull();
  expect([await sync({ onlyStarted: true }), await app.list()]).toEqual([[], []]);
  await sync();
  expect(await sync({ onlyStarted: true })).toMatchObject([{ outcome: "same" }]);
});

test("what is sent by itself in one stretch of typing is one change", async () => {
  const { ours, studio, library, set, kinds, undo, bodyOf } = await inStep();
  const connections = new Connections(library.home);
  for (const content of ["I own", "I own the", "I own the inn."]) {
    await set(ours, { content });
    await new Syncer(studio, connections).sync(await connections.list(), { isAutomatic: true });
  }
  expect(await kinds()).toEqual(["sent", "made"]);
  await undo("sent");
  expect(await bodyOf(ours)).toEqual(ASH.body);
});

test("the journal is bounded, and its versions go with it", async () => {
  const { ours, app, studio, library, journals, set, sync, read } = await inStep();
  const versions = () => readdirSync(library.history.folder(ours)).filter((name) => name.startsWith("sync-"));
  const send = async (content) => set(ours, { content }).then(() => sync());
  await send("One.");
  await journals.update(app.connection, ({ changes: [sent, made] }) => ({
    troubles: [],
    changes: [...Array(MOST_CHANGES - 1).fill(made), sent],
  }));
  await send("Two.");
  const { changes } = await read();
  expect([changes.length, versions()]).toEqual([MOST_CHANGES, [`sync-${changes[0].id}.json`]]);
  await disconnect(studio, { connection: app.connection });
  expect([versions(), readdirSync(journals.folder)]).toEqual([[], []]);
});

test("deleting for good leaves the text in no file", async () => {
  const { ours, library, set, sync, retype } = await inStep();
  await retype("Hums", "Sings");
  await set(ours, { name: "Quagmire" });
  await sync();
  await library.trash([ours]);
  await purge(library, [ours]);
  expect(filesHolding(library.home, "Quagmire")).toEqual([]);
});

test("a persona that is brought in with a lorebook is one change", async () => {
  const { app, library, pull } = await connectedTo(["lumiverse"]);
  await app.lorebooks.attach(await app.lorebooks.add("Harbour"), await app.add({ name: "Ash" }));
  await pull();
  expect(await library.lorebooks.list()).toMatchObject([{ name: "Harbour" }]);
  expect((await new Journals(library).read(app.connection)).changes).toMatchObject([{ kind: "added" }]);
});
