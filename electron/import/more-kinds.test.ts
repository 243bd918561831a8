/** Files that are no persona app's own: older cards, texts, sheets, and things that are something else. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { filesHolding, scratchFolder, scratchLibrary } from "../library/testing/scratch-library.ts";
import { scene } from "../sync/testing/scene.ts";
import { importPaths } from "./import.ts";
import { inspectPaths } from "./loose-personas.ts";
import { scanPaths } from "./scan-paths.ts";

const more = (name) => sample(`../more-samples/${name}`);
const EXPECTED = Object.entries(JSON.parse(readFileSync(more("expected.json"), "utf8")));
const PICTURE = readFileSync(sample("awkward/plain-picture.png"));

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
const inspected = async (name, contents) =>
  (await inspectPaths([join(folderWith({ [name]: contents }), name)], false))[0];
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test.each(EXPECTED.filter(([, { personas }]) => personas))("%s reads as expected", async (name, expected) => {
  const [{ personas, error }] = await inspectPaths([more(name)], true);
  expect(error).toBeNull();
  expect(personas.map(({ draft }) => draft.body.name).sort()).toEqual(
    expected.personas.map((each) => each.name).sort(),
  );
  expect(personas.filter(({ portrait }) => portrait)).toHaveLength(expected.portraits);
  expect(personas[0].isCharacter).toBe(expected.character ?? false);
  const text = personas.map(({ draft }) => injectedText(draft)).join("\n");
  // A pronoun macro is filled in only in a prompt.
  for (const words of name === "pronouns.json" ? [] : expected.says) expect(text).toContain(words);
  for (const words of expected.neverSays ?? []) expect(text).not.toContain(words);
});

test("Backyard's lore comes in, and its chats do not", async () => {
  const archive = unzipSync(readFileSync(more("backyard.byaf")));
  const withChat = zipSync({ ...archive, "scenarios/s.json": Buffer.from('{"messages":["PRIVATE CHAT"]}') });
  const folder = folderWith({ "a.byaf": withChat, "b.png": readFileSync(more("backyard.png")) });
  const library = await scratchLibrary();
  const { files } = await importPaths(library, [folder], { choices: () => ["as-persona"] });
  expect(files.map(({ personas }) => personas.length)).toEqual([1, 1]);
  const [{ id }] = await library.lorebooks.list();
  expect((await library.lorebooks.get(id)).entries).toMatchObject([
    { keys: ["Saltmarket", "home"], content: "Saltmarket floods each spring." },
  ]);
  const inComment = readFileSync(more("backyard.png"), "latin1").match(/[\w+/]{200}/)[0];
  expect([filesHolding(library.home, "PRIVATE CHAT"), filesHolding(library.home, inComment)]).toEqual([
    [],
    [],
  ]);
});

test("a plain folder's texts need a flag, and every file is counted", async () => {
  const folder = folderWith({
    "Ash.TXT": "\uFEFFI row.\r\n",
    "ash.JPG": PICTURE,
    "Juniper.markdown": "Notes on her card.",
    "Juniper.png": readFileSync(sample("rolecall/twin-card.png")),
    "README.md": "# Personas",
    "song.mp3": "ID3",
  });
  const run = async (options) => {
    const { files, passedOver } = await importPaths(await scratchLibrary(), [folder], options);
    return [files.flatMap(({ personas }) => personas.map(({ outcome }) => outcome)), passedOver];
  };
  const scanner = (paths) => scanPaths(paths, true);
  expect([await run(), await run({ scanner }), await run({ scanner, asksAboutGuesses: true })]).toEqual([
    [["added"], 5],
    [["added", "added", "added"], 2],
    [["guess", "guess", "added"], 2],
  ]);
  const hasUnread = async (options) =>
    (await importPaths(await scratchLibrary(), [folder], options)).hasUnreadTexts;
  expect([await hasUnread({}), await hasUnread({ scanner })]).toEqual([true, undefined]);
  const [ash, notes] = (await inspectPaths([folder], false, true)).flatMap(({ personas }) => personas);
  expect([ash.draft.body.content, ash.portrait.kind, notes.portrait]).toEqual(["I row.\n", "PNG", undefined]);
  const [{ error }] = await inspectPaths([folderWith({ "Ash.txt": "I row.", "Ash.png": PICTURE })], false);
  expect(error).toContain("Its text files were passed over.");
});

test.each([
  [
    "a.yaml",
    "# Old draft\nNom: Zoé\nâge: 30\napparence: |\n  #1 tall\nloisirs: [thé, 007]",
    "Zoé",
    "Nom: Zoé\nÂge: 30\nApparence: #1 tall\n\nLoisirs: thé, 007\nOld draft",
  ],
  [
    "a.json",
    '\uFEFF{"persona":{"名前":"ミラ","性格":"静か","pet":{"name":"Bo"},"x":null}}',
    "ミラ",
    "名前: ミラ\n性格: 静か\nPet:\n  Name: Bo",
  ],
  [
    "a.json",
    '{"name":"Mira","appearance":"Tall.","personality":"Kind.","hobbies":["chess"]}',
    "Mira",
    "Name: Mira\nAppearance: Tall.\nPersonality: Kind.\nHobbies: chess",
  ],
  [
    "Mira.yml",
    "Note: one\nHair: &c red #aa0000\n# Unsure\nEyes: #00ff00\nNote: two\nCoat: *c",
    "Mira",
    "Note: one\nHair: red #aa0000\nEyes: #00ff00\nNote: two\nCoat: red\nUnsure",
  ],
  ["Mira.yml", "Mira:\n  Hair: red\n  Eyes: green", "Mira", "Mira:\n  Hair: red\n  Eyes: green"],
  ["a.yml", "Name: Mira # sure\nHair: red\nAge: 3", "Mira", "Name: Mira\nHair: red\nAge: 3\nsure"],
  ["Mira.yml", "Hair: red\nEyes: green", "Mira", "Hair: red\nEyes: green"],
])("the sheet %s, %j, comes in with all of its text", async (file, contents, name, content) => {
  expect((await inspected(file, contents)).personas).toMatchObject([{ draft: { body: { name, content } } }]);
});

test.each([
  ["a.bmp", Buffer.from(`BM${"\0".repeat(40)}\xff`, "latin1"), "a picture (BMP)"],
  ["a.exe", Buffer.from(`MZ\x90${"\0".repeat(40)}`, "latin1"), "a program (EXE)"],
  ["a.pdf", "%PDF-1.4\n1 0 obj", "a document (PDF)"],
  ["a.docx", zipOf({ "word/document.xml": "<w/>", "notes.txt": "Hello." }), "a Word document"],
  ["a.jsonl", '{"user_name":"A","chat_metadata":{}}\r\n{"name":"A","mes":"Hi"}\r\n', "a chat log"],
  ["a.txt", Buffer.from("BMW driver, caf\xe9 owner", "latin1"), "not UTF-8"],
  ["a.yaml", "Name: Ash\nHair: red\n---\nName: Bea", "line 3: a second document starts here"],
  ["package.json", '{"name":"x","build":{"a":1},"description":"y"}', "not a persona of any app"],
])("%s is called what it is", async (name, contents, words) => {
  expect(await inspected(name, contents)).toMatchObject({
    personas: [],
    error: expect.stringContaining(words),
  });
});

test("a text in another encoding is named, in a zip and among a folder's texts", async () => {
  const files = {
    "Ash.txt": "I row.",
    "Zoe.txt": Buffer.from("\uFEFFZoë paints.", "utf16le"),
    "README.txt": Buffer.from("café", "latin1"),
    "blank.txt": "",
  };
  const errors = (await inspectPaths([folderWith(files)], false, true)).flatMap(({ error }) => error ?? []);
  expect(errors).toEqual([expect.stringContaining("not UTF-8")]);
  expect((await inspected("all.zip", zipOf(files))).error).toMatch(/^Zoe.txt: .*not UTF-8.*$/);
});

test("a picture that is chosen with its text is the portrait, and no failure", async () => {
  const folder = folderWith({ "Ash.png": PICTURE, "Ash.txt": "I row.", "Bea.png": PICTURE });
  const paths = ["Ash.png", "Ash.txt", "Bea.png"].map((name) => join(folder, name));
  expect(await inspectPaths(paths, false)).toMatchObject([
    { path: paths[1], personas: [{ portrait: { kind: "PNG" } }] },
    { path: paths[2], error: expect.stringContaining("holds no persona") },
  ]);
});

const MIRA = { name: "Mira", appearance: "Tall.", personality: "Kind." };
const BO = { name: "Bo", hair: "red", eyes: "green" };

test("a list of sheets gives a persona each, known again in any order", async () => {
  const { bring, bodyOf, exportTo, set } = await scene();
  const path = join(folderWith({ "cast.json": JSON.stringify([MIRA, BO]) }), "cast.json");
  const [mira, bo] = await bring(path);
  expect(await bodyOf(bo.id)).toMatchObject({ name: "Bo", content: "Name: Bo\nHair: red\nEyes: green" });
  writeFileSync(path, JSON.stringify([{ ...BO, hair: "grey" }, MIRA]));
  expect(await bring(path, "update")).toMatchObject([
    { id: bo.id, outcome: "updated" },
    { id: mira.id, outcome: "same" },
  ]);
  await set(bo.id, { content: "Name: Bo" });
  expect(readFileSync((await exportTo("original", bo.id)).path, "utf8")).toBe("Name: Bo");
});

test("what a list holds besides its sheets is counted", async () => {
  expect(await inspected("cast.yaml", "- 7\n- Name: Bo\n  Hair: red\n  Eyes: green\n")).toMatchObject({
    personas: [{ draft: { body: { name: "Bo" } } }],
    warnings: [expect.stringContaining("Left out 1 item")],
  });
  expect((await inspected("ids.json", '[{"id":1},{"id":2}]')).error).toContain("not a persona");
});

test.each([
  ["---\ntags:\n- oc\ncreated: 2026-01-02\n---\n\n# Mira\nShe rows.", "Mira", "# Mira\nShe rows."],
  [
    "\uFEFF---\r\nage: 30\r\nTags: [oc]\r\n---\r\n# Mira\r\nShe rows.",
    "Mira",
    "Age: 30\n\n# Mira\nShe rows.",
  ],
  ['---\nname: "Mira"\neyes: #00ff00\n---', "Mira", "Name: Mira\nEyes: #00ff00"],
  ["---\nShe rows.\n---\nAt night.", "a", "---\nShe rows.\n---\nAt night."],
])("front matter in %j is not taken for text", async (contents, name, content) => {
  expect((await inspected("a.md", contents)).personas).toMatchObject([
    { draft: { body: { name, content } } },
  ]);
});

test("an edited Markdown file keeps its front matter", async () => {
  const { bring, set, exportTo } = await scene();
  const note = "---\nage: 30\ntags: [oc]\n---\nShe rows.";
  const [{ id }] = await bring(join(folderWith({ "Mira.md": note }), "Mira.md"));
  const exported = async (content) => {
    await set(id, { content });
    return readFileSync((await exportTo("original", id)).path, "utf8");
  };
  expect(await exported("Age: 30\n\nShe rows.")).toBe(note);
  expect(await exported("Age: 30\n\nShe sails.")).toBe(note.replace("rows", "sails"));
  expect(await exported("Age: 31\n\nShe rows.")).toBe("---\ntags: [oc]\n---\n\nAge: 31\n\nShe rows.");
});
