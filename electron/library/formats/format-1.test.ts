/** `fixtures/library-format-1` is a library as the first release wrote it. Never change it to make this pass. */

import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { mapValues, omit } from "es-toolkit";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { sha256 } from "../../../codecs/carriers/bytes.ts";
import { personasAt, sample } from "../../../codecs/testing/samples.ts";
import { exportPersonas } from "../../export/export.ts";
import { localImaging } from "../../imaging/imaging.ts";
import { importPaths } from "../../import/import.ts";
import { builtPath } from "../../resources.ts";
import { copyStates } from "../../sync/copy-states.ts";
import { restoreBackup } from "../safekeeping/restore.ts";
import { filesUnder, rewrite, scratchFolder, scratchLibrary } from "../testing/scratch-library.ts";
import { migrationBackup } from "./migrate.ts";

const FIXTURE = join(import.meta.dirname, "../../../fixtures/library-format-1");
const WRITTEN_HERE = "18a04991-b3e7-46f0-90c4-10aeea4cbe62";
const FROM_CARD = "d25d9da9-cd8f-4fbb-a9e9-4f324041896c";
const FROM_LUMIVERSE = "e4148844-98fa-4a2f-9f15-e05271c156c8";
const WITH_BOOK = "130ba830-ef23-4a62-a946-9521631a759f";
const CARD = sample("rolecall/twin-card.png");
const BACKUP = sample("lumiverse/lumiverse-personas-2026-07-20.json");

function copyOfFixture() {
  const home = scratchFolder();
  cpSync(FIXTURE, home, { recursive: true });
  return home;
}
const openFixture = () => scratchLibrary(copyOfFixture());

/** Each file's text, with the zip of the backup unpacked. */
function contentsOf(home) {
  const files = filesUnder(home).filter((file) => !file.startsWith("cache") && !file.endsWith(".tmp"));
  const read = (file) => readFileSync(join(home, file));
  return Object.fromEntries(
    files.map((file) => [
      file,
      file.endsWith(".zip") ? mapValues(unzipSync(read(file)), sha256) : sha256(read(file)),
    ]),
  );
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
  for (const { schemaVersion, bookLinks = {}, original = {}, ...record } of records) {
    const links = Object.entries(original).map(([format, { blob, fileName, key, imported }]) => ({
      ...{ format, key },
      escrow: { blob, fileName },
      base: { body: imported.body },
    }));
    const migrated = await library.get(record.id);
    expect([schemaVersion, migrated.schemaVersion]).toEqual(["1", "2"]);
    expect({ links: [], ...migrated }).toMatchObject({ ...record, links });
    expect(Object.keys(migrated.lorebookRefs ?? {})).toEqual(Object.keys(bookLinks));
    read.push(...(await library.history.list(record.id)));
  }
  for (const { savedAt, reason, draft } of versions) {
    expect(read).toContainEqual(
      expect.objectContaining({ savedAt, reason, draft: expect.objectContaining({ body: draft.body }) }),
    );
  }
});

test("the portrait and the lorebook open", async () => {
  const library = await openFixture();
  const { body, lorebookRefs } = await library.get(WITH_BOOK);
  const avatar = sample("sillytavern/data/default-user/User Avatars/1798218383027-WrenHalloway.png");
  expect((await library.blobs.read(body.media.portrait.ref)).equals(readFileSync(avatar))).toBe(true);
  const book = await library.lorebooks.get(lorebookRefs["Harbor Notes"].lorebook);
  expect([book.name, book.entries.length]).toEqual(["Harbor Notes", 2]);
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

test("the migration starts with a backup of format 1, which restores whole", async () => {
  const library = await openFixture();
  const backup = migrationBackup(library.home, 1);
  expect(mapValues(unzipSync(readFileSync(backup)), sha256)).toEqual(
    omit(contentsOf(FIXTURE), ["recent.json"]),
  );

  const fresh = await scratchLibrary();
  expect(await restoreBackup(fresh, backup)).toMatchObject({ damaged: [] });
  expect(contentsOf(fresh.home)).toEqual(
    omit(contentsOf(library.home), ["recent.json", relative(library.home, backup)]),
  );
});

test("a migration that is killed at any step ends the same at the next start", async () => {
  const whole = contentsOf((await openFixture()).home);
  const preload = pathToFileURL(join(import.meta.dirname, "../testing/die-at-step.js"));
  let step = 1;
  for (; ; step++) {
    const home = copyOfFixture();
    const env = { ...process.env, PERSONA_STUDIO_HOME: home, DIE_AT_STEP: String(step) };
    if (
      spawnSync(process.execPath, [`--import=${preload}`, builtPath("cli.js"), "list"], { env }).status === 0
    )
      break;
    // Spares the wait for the dead process's lock to go stale.
    rmSync(join(home, "library.lock"), { recursive: true, force: true });
    await scratchLibrary(home);
    expect(contentsOf(home), `step ${step}`).toEqual(whole);
  }
  expect(step).toBeGreaterThan(12);
}, 120_000);

test("with no room for the backup, the library opens read-only and stays as it was", async () => {
  const home = copyOfFixture();
  writeFileSync(join(home, "backups"), "");
  const before = contentsOf(home);
  const library = await scratchLibrary(home);
  expect(await library.overview()).toMatchObject({ total: 6, readOnly: expect.stringContaining("upgraded") });
  expect(contentsOf(home)).toEqual(before);
});

test("keys of the user's own, and a damaged record, come through the migration", async () => {
  const home = copyOfFixture();
  const [own, broken] = [WITH_BOOK, FROM_CARD].map((id) => join(home, "personas", `${id}.json`));
  const record = JSON.parse(readFileSync(own, "utf8"));
  writeFileSync(own, `\uFEFF${JSON.stringify({ ...record, mine: 1, body: { ...record.body, mine: 2 } })}`);
  writeFileSync(broken, "{");
  await scratchLibrary(home);
  expect(JSON.parse(readFileSync(own, "utf8"))).toMatchObject({
    schemaVersion: "2",
    mine: 1,
    body: { mine: 2 },
  });
  expect(readFileSync(broken, "utf8")).toBe("{");
});

test("a persona gains the blocks that its kept file always had, and is still known by that file", async () => {
  const library = await openFixture();
  const [{ draft }] = await personasAt(BACKUP);
  expect(draft.body.blocks.length).toBeGreaterThan(1);
  expect((await library.get(FROM_LUMIVERSE)).body).toEqual(draft.body);
  expect(copyStates(await library.get(FROM_LUMIVERSE))).toMatchObject([{ isBehind: false }]);
});
