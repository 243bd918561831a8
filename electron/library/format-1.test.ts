/** `fixtures/library-format-1` is a library as the first release wrote it. Never change it to make this pass. */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLorebookEntries } from "../../codecs/common/lorebooks.ts";
import { sample } from "../../codecs/testing/samples.ts";
import { exportPersonas } from "../export/export.ts";
import { localImaging } from "../imaging/imaging.ts";
import { importPaths } from "../import/import.ts";
import { filesUnder, rewrite, scratchFolder, scratchLibrary } from "./testing/scratch-library.ts";

const FIXTURE = join(import.meta.dirname, "../../fixtures/library-format-1");
const WRITTEN_HERE = "18a04991-b3e7-46f0-90c4-10aeea4cbe62";
const FROM_CARD = "d25d9da9-cd8f-4fbb-a9e9-4f324041896c";
const FROM_LUMIVERSE = "e4148844-98fa-4a2f-9f15-e05271c156c8";
const WITH_BOOK = "130ba830-ef23-4a62-a946-9521631a759f";
const CARD = sample("rolecall/twin-card.png");
const BACKUP = sample("lumiverse/lumiverse-personas-2026-07-20.json");

function openFixture() {
  const home = scratchFolder();
  cpSync(FIXTURE, home, { recursive: true });
  return scratchLibrary(home);
}

const stored = (file) => JSON.parse(readFileSync(join(FIXTURE, file), "utf8"));
const namesIn = async (library, query) => (await library.list(query)).map(({ name }) => name);

test("the shelf has every persona, filed as it was", async () => {
  const library = await openFixture();
  expect(await library.overview()).toMatchObject({ readOnly: undefined, total: 6, trashed: 1, damaged: [] });
  expect(await namesIn(library, { scope: { kind: "trash" } })).toEqual(["The Storyteller"]);
  expect(await namesIn(library, { scope: { kind: "recent" } })).toEqual(["ليلى さくら", "Tobiah Quill"]);
  expect(await library.list({ search: "cafe サクラ" })).toMatchObject([
    { id: WRITTEN_HERE, tags: ["noir", "日常"], folder: "Campaigns", favourite: true, mature: true },
  ]);
});

test("every record and every version is read whole", async () => {
  const library = await openFixture();
  const files = filesUnder(FIXTURE);
  const records = files.filter((file) => /^(personas|trash)/.test(file)).map(stored);
  const versions = files.filter((file) => file.startsWith("history")).map(stored);
  expect([records.length, versions.length]).toEqual([7, 3]);
  const read = [];
  for (const record of records) {
    expect(await library.get(record.id)).toMatchObject(record);
    read.push(...(await library.history.list(record.id)));
  }
  for (const { savedAt, reason, draft } of versions) {
    expect(read).toContainEqual(expect.objectContaining({ savedAt, reason, draft }));
  }
});

test("the portrait and the lorebook open", async () => {
  const library = await openFixture();
  const { body, bookLinks } = await library.get(WITH_BOOK);
  const avatar = sample("sillytavern/data/default-user/User Avatars/1798218383027-WrenHalloway.png");
  expect((await library.blobs.read(body.media.portrait.ref)).equals(readFileSync(avatar))).toBe(true);
  const book = await library.books.read(bookLinks["Harbor Notes"].book);
  expect([book.name, readLorebookEntries(book.bytes).length]).toEqual(["Harbor Notes", 2]);
});

test.each([
  ["card", FROM_CARD, CARD],
  ["backup", FROM_LUMIVERSE, BACKUP],
])("the kept %s comes back byte for byte, and is known when it is imported again", async (_, id, path) => {
  const library = await openFixture();
  const { files } = await exportPersonas({ library, imaging: localImaging }, [id], "original");
  expect(readFileSync(path).equals(files[0].bytes)).toBe(true);
  const report = await importPaths(library, [path]);
  expect(report.files[0].personas).toContainEqual(expect.objectContaining({ id, outcome: "same" }));
});

test("writing goes on where it stopped", async () => {
  const library = await openFixture();
  expect(await rewrite(library, WRITTEN_HERE, "Years later.")).not.toHaveProperty("conflictCopy");
  expect(await namesIn(library, { search: "years later" })).toEqual(["ليلى さくら"]);
});
