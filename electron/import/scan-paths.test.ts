/** Folders and zips as people really have them, and past our limits. */
import { cpSync, mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { joinPng, makeChunk, splitPng } from "../../codecs/carriers/png-chunks.ts";
import { LIMITS } from "../../codecs/common/limits.ts";
import { sample } from "../../codecs/testing/samples.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { inspectPaths } from "./loose-personas.ts";

const bytesOf = (name) => readFileSync(sample(name));
const json = (value) => Buffer.from(JSON.stringify(value));
const names = (results) => results.flatMap(({ personas }) => personas.map(({ draft }) => draft.body.name));
const CARD = bytesOf("rolecall/twin-card.png");

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}
const inspectFile = async (name, bytes) =>
  (await inspectPaths([join(folderWith({ [name]: bytes }), name)], true))[0];

test("a folder gives a result for each persona file, and passes over the rest", async () => {
  const folder = folderWith({
    "a/card.PNG": CARD,
    "a/b/more.zip": zipSync({
      "risu.png": bytesOf("other/risu-basic.png"),
      "__MACOSX/._risu.png": Buffer.from("x"),
    }),
    "broken.json": "{",
    "holiday.png": bytesOf("awkward/plain-picture.png"),
    "package.json": '{"name": "tool"}',
    "README.txt": "Hello.",
  });
  const results = await inspectPaths([folder], false);
  expect(names(results).sort()).toEqual(["Odile Marsh", "Tobiah Quill"]);
  expect(results.filter(({ error }) => error)).toMatchObject([{ path: join(folder, "broken.json") }]);
});

test("an install is read through its users' folders alone", async () => {
  const install = folderWith({ "default/content/card.png": CARD, "server.js": "" });
  for (const user of ["default-user", "guest"])
    cpSync(sample("sillytavern/data/default-user"), join(install, "data", user), { recursive: true });
  const found = names(await inspectPaths([install], true));
  expect(found).toHaveLength(16);
  expect(found).not.toContain("Tobiah Quill");
});

test("no key, book name or link leads to a file outside the folder", async () => {
  const folder = folderWith({
    "outside.png": CARD,
    "outside.json": bytesOf("sillytavern/data/default-user/worlds/Harbor Notes.json"),
    "in/worlds/other.json": "{}",
    "in/User Avatars/other.png": CARD,
    "in/personas.json": json({
      personas: { "../../outside.png": "Ada", "link.png": "Bea" },
      persona_descriptions: { "../../outside.png": { lorebook: "../../outside" } },
    }),
  });
  symlinkSync(join(folder, "outside.png"), join(folder, "in/User Avatars/link.png"));
  const [{ personas }] = await inspectPaths([join(folder, "in/personas.json")], false);
  expect(personas).toMatchObject([
    { portrait: undefined, lorebooks: [] },
    { portrait: undefined, lorebooks: [] },
  ]);
});

test("a zip entry that climbs is read as a plain name", async () => {
  const { personas } = await inspectFile(
    "cards.zip",
    zipSync({ "../../card.png": CARD, "/abs/..\\b.png": CARD }),
  );
  expect(personas.map(({ source }) => source.name)).toEqual(["card.png", "b.png"]);
});

test.each([
  ["alone", (zip) => zip],
  ["behind a JPEG", (zip) => Buffer.concat([bytesOf("awkward/jpeg-named-png.png"), zip])],
])("a CHARX %s gives its main icon and its book", async (_how, pack) => {
  const data = {
    name: "Ada",
    description: "{{char}} teaches {{user}}.",
    assets: [{ type: "icon", name: "main", uri: "embeded://assets/icon/main.png" }],
    character_book: { name: "Sums", entries: [{ keys: ["sum"], content: "{{char}} adds." }] },
  };
  const zip = zipSync({ "card.json": json({ spec: "chara_card_v3", data }), "assets/icon/main.png": CARD });
  const [persona] = (await inspectFile("ada.charx", pack(zip))).personas;
  expect(persona.draft.body).toMatchObject({
    content: "{{user}} teaches {{char}}.",
    knowledgeRefs: ["Sums"],
  });
  expect(Buffer.from(persona.portrait.bytes)).toEqual(CARD);
  expect(Buffer.from(persona.lorebooks[0].bytes).toString()).toContain("{{user}} adds.");
});

test("a RoleOut zip gives each picture its own book", async () => {
  const lorebook = bytesOf("sillytavern/data/default-user/worlds/Harbor Notes.json");
  const zip = zipSync({
    "Juniper.png": bytesOf("rolecall/roleout-persona.png"),
    "Juniper/Harbor.json": lorebook,
    "Anselm.png": bytesOf("rolecall/roleout-bundle.png"),
  });
  const { personas, error } = await inspectFile("roleout.zip", zip);
  expect(error).toBeNull();
  expect(personas.map(({ draft }) => draft.body.knowledgeRefs)).toEqual([["Harbor"], undefined]);
});

test("a damaged row of an archive costs only that row", async () => {
  const entries = unzipSync(bytesOf("lumiverse/personas-only.lvbak"));
  const table = "database/personas.ndjson";
  entries[table] = Buffer.concat([Buffer.from('{"name": "Cut\n'), entries[table]]);
  const result = await inspectFile("account.lvbak", zipSync(entries));
  expect(names([result])).toEqual(["Fennel Ashby"]);
  expect(result.warnings).toEqual(["Row 1 of personas.ndjson is damaged, and was left out."]);
});

test("a file past the size limit is refused", async () => {
  const path = join(folderWith({ "huge.json": "{" }), "huge.json");
  truncateSync(path, LIMITS.fileBytes + 1);
  expect((await inspectPaths([path], false))[0].error).toMatch(/limit is 256 MiB/);
});

function declaring(zip, change) {
  const bytes = Buffer.from(zip);
  change(bytes, bytes.indexOf("PK\x01\x02", 0, "latin1"));
  return bytes;
}
const UNCOMPRESSED_SIZE = 24;
const ZIPPED = zipSync({ "a.json": Buffer.alloc(100_000, " ") });

test.each([
  [
    "an entry that declares too much",
    declaring(ZIPPED, (zip, entry) => zip.writeUInt32LE(2 ** 31, entry + UNCOMPRESSED_SIZE)),
    /limit is 256 MiB/,
  ],
  [
    "an entry that holds more than it declares",
    declaring(ZIPPED, (zip, entry) => zip.writeUInt32LE(10, entry + UNCOMPRESSED_SIZE)),
    /damaged/,
  ],
  ["a password", declaring(ZIPPED, (zip, entry) => zip.writeUInt16LE(1, entry + 8)), /has a password/],
  ["its end cut off", ZIPPED.subarray(0, -30), /cut off/],
  [
    "zips four deep",
    [1, 2, 3].reduce((inner) => zipSync({ "in.zip": inner }), zipSync({ "a.png": CARD })),
    /nested more than 3/,
  ],
  ["no personas", zipSync({ "README.txt": Buffer.from("a") }), /no personas in this zip/],
])("a zip with %s names that cause", async (_what, zip, cause) => {
  expect((await inspectFile("cards.zip", zip)).error).toMatch(cause);
});

test("a card with too many pixels gives its text, and says why it has no portrait", async () => {
  const png = splitPng(CARD);
  const header = Buffer.from(png.chunks[0].data);
  header.writeUInt32BE(50_000, 0);
  header.writeUInt32BE(50_000, 4);
  const result = await inspectFile(
    "card.png",
    joinPng({ ...png, chunks: png.chunks.with(0, makeChunk("IHDR", header)) }),
  );
  expect(result.personas).toMatchObject([{ portrait: undefined, draft: { body: { name: "Tobiah Quill" } } }]);
  expect(result.warnings).toEqual([expect.stringContaining("limit is 64 megapixels")]);
});
