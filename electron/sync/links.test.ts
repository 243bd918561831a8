/** Edits on both sides, and coming back. */
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { addOne, draft, scratchFolder } from "../library/testing/scratch-library.ts";
import { copyStates } from "./copy-states.ts";
import { editFileAt, scene } from "./testing/scene.ts";

const WREN = "1798218383027-WrenHalloway.png";
const PICTURE = sample("rolecall/twin-card.png");
const JUNIPER = sample("marinara/Juniper Vale.marinara.json");
const SECTIONS = { appearance: "Red hair and grey eyes.", quirks: "Hums at night.", history: "Born at sea." };
const ASH = { body: { name: "Ash", content: "I tend the bar. I know everyone.", sections: SECTIONS } };
const news = (results) => results.filter(({ outcome }) => outcome !== "same");

async function withInstall() {
  const studio = await scene();
  const install = await studio.install();
  const imported = await studio.bring(install.root);
  return { ...studio, st: install, idOf: (key) => imported.find((persona) => persona.key === key).id };
}

test("changes here and there both stand after an update", async () => {
  const { st, idOf, set, bring, bodyOf, portrait } = await withInstall();
  const id = idOf(WREN);
  const content = `${(await bodyOf(id)).content} I fear gulls.`;
  await set(id, {
    name: "Robin",
    content,
    "sections.quirks": "Hums.",
    "sections.history": "Born at sea.",
    "media.portrait": await portrait(PICTURE),
  });
  const mine = await bodyOf(id);
  st.change(({ persona_descriptions }) =>
    Object.assign(persona_descriptions[WREN], { title: "Harbour master", depth: 7 }),
  );
  expect(news(await bring(st.root, "update"))).toMatchObject([{ id, outcome: "updated", conflicts: [] }]);
  expect(await bodyOf(id)).toEqual({
    ...mine,
    identity: { tagline: "Harbour master" },
    chatInjection: { ...mine.chatInjection, depth: 7 },
  });
  expect(news(await bring(st.root))).toEqual([]);
});

test("a word changed in SillyTavern changes in its section, round after round", async () => {
  const { library, st, set, bring, bodyOf } = await withInstall();
  const id = await addOne(library, ASH);
  await st.send(id);
  editFileAt(join(st.user, "settings.json"), "Hums at night", "Sings at night");
  expect(news(await bring(st.root))).toMatchObject([{ id, outcome: "different", conflicts: [] }]);
  await bring(st.root, "update");
  expect(await bodyOf(id)).toEqual({ ...ASH.body, sections: { ...SECTIONS, quirks: "Sings at night." } });

  await set(id, { "sections.history": "Born inland." });
  editFileAt(join(st.user, "settings.json"), "Red hair and", "Black hair and");
  const [{ after }] = await st.send(id);
  expect(after).toMatch(/Black hair.*Sings.*inland/s);
  await bring(st.root, "update");
  expect((await bodyOf(id)).sections).toEqual({
    appearance: "Black hair and grey eyes.",
    quirks: "Sings at night.",
    history: "Born inland.",
  });
  expect(copyStates(await library.get(id))).toMatchObject([{ app: "SillyTavern", isBehind: false }]);
});

test.each(["send", "lumiverse-archive"])("what only Marinara knows outlives a trip by %s", async (way) => {
  const { st, bring, exportTo, library } = await withInstall();
  const [{ id }] = await bring(JUNIPER, "keep-both");
  const original = JSON.parse(readFileSync(JUNIPER, "utf8")).data;
  const word = /\w{6,}/.exec(original.backstory)[0];
  const path =
    way === "send"
      ? await st.send(id).then(() => join(st.user, "settings.json"))
      : (await exportTo(way, id)).path;
  editFileAt(
    path,
    `History: ${original.backstory.split(word)[0]}${word}`,
    `History: ${original.backstory.split(word)[0]}CHANGED`,
  );
  expect(news(await bring(path, "update"))).toMatchObject([{ id, outcome: "updated", conflicts: [] }]);

  const back = await exportTo("marinara", id);
  expect(JSON.parse(readFileSync(back.path, "utf8")).data).toEqual({
    ...original,
    backstory: original.backstory.replace(word, "CHANGED"),
  });
  expect((await exportTo("text", id)).losses).toContainEqual(
    expect.objectContaining({ label: "RPG stats", kind: "dropped" }),
  );
  for (const file of [JUNIPER, back.path]) expect(await bring(file)).toMatchObject([{ id, outcome: "same" }]);
  expect(await library.list({ search: "CHANGED" })).toHaveLength(1);
});

test.each(["send", "sillytavern-bundle"])(
  "five that went out by %s and come back unchanged are in the library already",
  async (way) => {
    const { library, st, bring, exportTo, portrait } = await withInstall();
    const media = { portrait: await portrait(PICTURE) };
    const ids = await library.add([
      ASH,
      { body: { ...ASH.body, name: "Cropped", media }, crop: { x: 0, y: 0, width: 0.5, height: 0.5 } },
      { body: { name: "Silent", content: "", media } },
      draft("Blank"),
      { body: { name: "Briefed", content: "Hello.", brief: "A blurb" } },
    ]);
    const path = way === "send" ? await st.send(ids).then(() => st.root) : (await exportTo(way, ids)).path;
    const results = await bring(path);
    expect([news(results), results.slice(-5).map(({ id }) => id)]).toEqual([[], ids]);
  },
);

test("a portrait that the app saved again is not new, and one that was replaced there is", async () => {
  const { library, st, bring, bodyOf, portrait } = await withInstall();
  const media = { portrait: await portrait(join(import.meta.dirname, "../../docs/images/studio.webp")) };
  const id = await addOne(library, { body: { ...ASH.body, media } });
  const avatar = join(st.user, "User Avatars", (await st.send(id))[0].key);
  writeFileSync(avatar, await sharp(readFileSync(avatar)).resize(400).jpeg({ quality: 85 }).toBuffer());
  expect(news(await bring(st.root))).toEqual([]);
  copyFileSync(PICTURE, avatar);
  expect(news(await bring(st.root, "update"))).toMatchObject([{ id, conflicts: [] }]);
  expect(await library.blobs.read((await bodyOf(id)).media.portrait.ref)).toEqual(readFileSync(PICTURE));
});

test("a persona renamed in its app is an update", async () => {
  const { st, idOf, bring, bodyOf } = await withInstall();
  st.change(({ personas }) => Object.assign(personas, { "user-default.png": "Renamed" }));
  expect(news(await bring(st.root, "update"))).toMatchObject([
    { id: idOf("user-default.png"), outcome: "updated" },
  ]);

  const [{ id }] = await bring(JUNIPER, "keep-both");
  const renamed = join(scratchFolder(), "June.marinara.json");
  writeFileSync(renamed, readFileSync(JUNIPER, "utf8").replace(/"name": ?"Juniper Vale"/, '"name":"June"'));
  expect(await bring(renamed, "update")).toMatchObject([{ id, outcome: "updated" }]);
  expect((await bodyOf(id)).name).toBe("June");
});

test("a file with no id is known by its place, or elsewhere by its name", async () => {
  const { bring, bodyOf } = await scene();
  const [here, there] = [scratchFolder(), scratchFolder()].map((folder) => join(folder, "Ash.yaml"));
  writeFileSync(here, "name: Ash\nuser_bio: I tend the bar on the quay.\n");
  const [{ id }] = await bring(here);
  writeFileSync(here, "name: Ashley\nuser_bio: I own the bar on the quay.\n");
  expect(await bring(here, "update")).toMatchObject([{ id, outcome: "updated" }]);
  writeFileSync(there, "name: Ashley\nuser_bio: Retired.\n");
  expect(await bring(there)).toMatchObject([{ id, outcome: "different", isLikeness: true }]);
  expect(await bodyOf(id)).toEqual({ name: "Ashley", content: "I own the bar on the quay." });
});

test("after keeping both, the copy's later changes go to the new persona", async () => {
  const { st, idOf, bring, bodyOf } = await withInstall();
  const mine = await bodyOf(idOf(WREN));
  const rewrite = (description) =>
    st.change(({ persona_descriptions }) => Object.assign(persona_descriptions[WREN], { description }));
  rewrite("Second.");
  const [{ id }] = news(await bring(st.root, "keep-both"));
  rewrite("Third.");
  expect(news(await bring(st.root, "update"))).toMatchObject([{ id, outcome: "updated" }]);
  expect([await bodyOf(idOf(WREN)), (await bodyOf(id)).content]).toEqual([mine, "Third."]);
  expect(await st.send(idOf(WREN))).toMatchObject([{ action: "add" }]);
});

test("a send carries only what changed here, and leaves their changes for the next import", async () => {
  const { st, idOf, set, bring, bodyOf } = await withInstall();
  const key = "1798218387668-TobiasFenn.png";
  st.change(({ persona_descriptions: { [key]: tobias } }) =>
    Object.assign(tobias, { description: `${tobias.description} Newer.`, lorebook: "Harbor Notes" }),
  );
  await set(idOf(key), { name: "Toby" });
  const expected = st.settings();
  expected.power_user.personas[key] = "Toby";
  await st.send(idOf(key));
  expect(st.settings()).toEqual(expected);
  await bring(st.root, "update");
  expect(await bodyOf(idOf(key))).toMatchObject({
    name: "Toby",
    content: expect.stringMatching(/Newer\.$/),
    knowledgeRefs: ["Harbor Notes"],
  });
});

test("a send holds back a conflict until a side is chosen, and keeps what it writes over", async () => {
  const { library, st, set } = await withInstall();
  const id = await addOne(library, ASH);
  const [{ key }] = await st.send(id);
  editFileAt(join(st.user, "settings.json"), "Red hair and", "Black hair and");
  await set(id, { name: "Ashley", "sections.appearance": "White hair and grey eyes." });
  const before = st.settings();
  expect(await st.send(id)).toMatchObject([
    { isHeld: true, conflicts: [{ ours: "White", theirs: "Black" }] },
  ]);
  expect(st.settings()).toEqual(before);
  await st.send(id, "ours");
  expect(st.descriptor(key).description).toContain("White hair");
  expect((await library.history.list(id))[0]).toMatchObject({
    reason: "send",
    draft: { body: { sections: { appearance: "Black hair and grey eyes." } } },
  });
});

test.each(["user-default.png", WREN])(
  "a stranger with the key %s in a second install is left alone",
  async (key) => {
    const { idOf, install, bring } = await withInstall();
    const second = await install();
    second.change(({ personas, persona_descriptions }) => {
      personas[key] = "Stranger";
      persona_descriptions[key].description = "Somebody else entirely.";
    });
    expect(await second.send(idOf(key))).toMatchObject([{ action: "add" }]);
    expect(second.descriptor(key).description).toBe("Somebody else entirely.");
    expect(news(await bring(second.root, "update"))).toMatchObject([{ key, outcome: "added" }]);
  },
);

test("a copy that has gone back to an earlier text is a question, not an edit", async () => {
  const { library, st, set, bring } = await withInstall();
  const id = await addOne(library, ASH);
  await st.send(id);
  const stale = readFileSync(join(st.user, "settings.json"));
  await set(id, { "sections.quirks": "Whistles." });
  await st.send(id);
  writeFileSync(join(st.user, "settings.json"), stale);
  expect(news(await bring(st.root))).toMatchObject([
    { id, outcome: "different", conflicts: ["sections.quirks"] },
  ]);
});

test("a shared add-on that changed in Lumiverse is an update", async () => {
  const { bring, bodyOf } = await scene();
  const path = join(scratchFolder(), "account.lvbak");
  copyFileSync(sample("lumiverse/lumiverse-wren-2026-07-20-101500.lvbak"), path);
  await bring(path);
  editFileAt(path, "rained all week", "EDITED");
  const [{ id, outcome }] = news(await bring(path, "update"));
  expect([outcome, news(await bring(path))]).toEqual(["updated", []]);
  expect((await bodyOf(id)).blocks.at(-1).text).toContain("EDITED");
});

test("an older export that was edited does not undo what was written since", async () => {
  const { library, set, bring, bodyOf, exportTo } = await scene();
  const id = await addOne(library, ASH);
  const first = await exportTo("rolecall-json", id);
  await set(id, { "sections.history": "Born inland, far from any coast." });
  await exportTo("rolecall-json", id);
  editFileAt(first.path, "Hums", "Sings");
  await bring(first.path, "update");
  expect((await bodyOf(id)).sections).toMatchObject({
    quirks: "Sings at night.",
    history: "Born inland, far from any coast.",
  });
});

test("a copy is behind only when it could hold what changed", async () => {
  const { library, set, exportTo } = await scene();
  const id = await addOne(library, ASH);
  for (const target of ["sillytavern", "rolecall-png", "marinara"]) await exportTo(target, id);
  const behind = async () =>
    copyStates(await library.get(id)).flatMap(({ app, isBehind }) => (isBehind ? app : []));
  expect(await behind()).toEqual([]);
  await set(id, { "identity.age": "31" });
  expect(await behind()).toEqual(["RoleCall"]);
  await set(id, { "sections.quirks": "Whistles." });
  await exportTo("marinara", id);
  expect(await behind()).toEqual(["SillyTavern", "RoleCall"]);
});

test("an old file asks only about the words that differ, and not about details sent in its text", async () => {
  const { library, bring, exportTo, bodyOf } = await scene();
  const identity = { age: "31", pronouns: "she/her" };
  const body = { ...ASH.body, identity, traits: ["wary"] };
  const id = await addOne(library, { body, sendsDetails: true });
  const { path } = await exportTo("sillytavern", id);
  const old = join(scratchFolder(), "old.json");
  copyFileSync(path, old);
  editFileAt(path, "at sea", "inland");
  await bring(path, "update");
  expect(await bring(old, "update")).toMatchObject([{ id, conflicts: ["sections.history"] }]);
  expect(await bodyOf(id)).toEqual(body);
});

test.each(["Ash (1).txt", "Ash - Copy.txt", "Ash copy 2.txt"])(
  "%s is asked about as Ash's text",
  async (name) => {
    const { library, bring, exportTo, bodyOf } = await scene();
    const id = await addOne(library, ASH);
    const copy = join(scratchFolder(), name);
    copyFileSync((await exportTo("text", id)).path, copy);
    editFileAt(copy, "at sea", "inland");
    expect(await bring(copy)).toMatchObject([{ id, outcome: "different", isLikeness: true }]);
    await bring(copy, "update");
    expect(await bodyOf(id)).toEqual({ ...ASH.body, sections: { ...SECTIONS, history: "Born inland." } });
  },
);

test("imported tags and folders join those of another letter case, and that is no edit of the file", async () => {
  const { library, bring, exportTo } = await scene();
  await addOne(library, { ...ASH, tags: ["Cosy"], folder: "COASTAL" });
  const second = join(scratchFolder(), "second.json");
  const { data, ...envelope } = JSON.parse(readFileSync(JUNIPER, "utf8"));
  const other = { ...data, id: "other", name: "Other", tags: '[" STEAMPUNK"]' };
  writeFileSync(second, JSON.stringify({ ...envelope, data: other }));
  const [{ id }] = await bring([JUNIPER, second, sample("lumiverse/lumiverse-wren-2026-07-20-101500.lvbak")]);
  expect(await library.overview()).toMatchObject({
    tags: [
      { name: "Cosy", count: 2 },
      { name: "steampunk", count: 2 },
    ],
    folders: [{ name: "COASTAL", count: 2 }],
  });
  expect(readFileSync((await exportTo("original", id)).path, "utf8")).toBe(readFileSync(JUNIPER, "utf8"));
});
