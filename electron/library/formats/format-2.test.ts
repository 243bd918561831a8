/** `fixtures/library-format-2` is a library as format 2 was first written. Never change it to make this pass. */

import { cpSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { omit } from "es-toolkit";
import { expect, test } from "vitest";
import { sample } from "../../../codecs/testing/samples.ts";
import { linkedLorebooks } from "../../../shared/lorebook/lorebook-refs.ts";
import { withBlockChanged } from "../../../shared/persona/blocks.ts";
import { resolve } from "../../../shared/persona/variants.ts";
import { exportPersonas } from "../../export/export.ts";
import { localImaging as imaging } from "../../imaging/imaging.ts";
import { importPaths } from "../../import/import.ts";
import { exportLorebook } from "../../use-cases/lorebook-files.ts";
import { checkLibrary } from "../safekeeping/check.ts";
import { filesUnder, scratchFolder, scratchLibrary } from "../testing/scratch-library.ts";

const FIXTURE = join(import.meta.dirname, "../../../fixtures/library-format-2");
const WORLD = sample("sillytavern/data/default-user/worlds/Harbor Notes.json");
const BACKUP = sample("lumiverse/lumiverse-personas-2026-07-20.json");

async function openFixture() {
  const home = scratchFolder();
  cpSync(FIXTURE, home, { recursive: true });
  const library = await scratchLibrary(home);
  const named = async (store, name) => store.get((await store.list()).find((each) => each.name === name).id);
  return {
    library,
    persona: (name) => named({ list: () => library.list({}), get: (id) => library.get(id) }, name),
    lorebook: (name) => named(library.lorebooks, name),
  };
}

const stored = (folders: RegExp) =>
  filesUnder(FIXTURE)
    .filter((file) => folders.test(file.replaceAll("\\", "/")))
    .map((file) => ({ file, json: JSON.parse(readFileSync(join(FIXTURE, file), "utf8")) }));
const names = (rows) => rows.map(({ name }) => name);

test("the shelves have every persona and lorebook, and nothing is damaged", async () => {
  const { library } = await openFixture();
  expect(await library.overview()).toMatchObject({ readOnly: undefined, total: 5, trashed: 1, damaged: [] });
  expect(names(await library.lorebooks.list())).toEqual(["Harbor Notes", "Reeds"]);
  expect(names(await library.lorebooks.list("trash"))).toEqual(["Tower"]);
  expect(await checkLibrary(library)).toMatchObject({ damaged: [] });
});

test("every record and every version is read whole", async () => {
  const { library } = await openFixture();
  for (const [store, records, versions] of [
    [library, stored(/^(personas|trash)\//), stored(/^history\//)],
    [library.lorebooks, stored(/^lorebooks\/(?!history)/), stored(/^lorebooks\/history\//)],
  ] as const) {
    expect(Math.min(records.length, versions.length)).toBeGreaterThan(0);
    for (const { json } of records)
      expect(await store.get(json.id)).toMatchObject(omit(json, ["schemaVersion"]));
    for (const { file, json } of versions) {
      const read = await store.history.list(basename(dirname(file)));
      expect(read.find(({ savedAt }) => savedAt === json.savedAt)).toMatchObject({ draft: json.draft });
    }
  }
});

test("a variant has its own text, blocks, portrait and lorebooks", async () => {
  const { persona, lorebook } = await openFixture();
  const ash = await persona("Ash");
  const storm = resolve(ash, "Storm");
  expect(storm.body.content).toBe("Rows the lifeboat.");
  expect(storm.body.blocks.map(({ enabled }) => enabled)).toEqual([false, true, true]);
  expect([ash, storm].map(({ body }) => body.media.portrait.ref)).toEqual(
    ash.body.media.portraits.map(({ ref }) => ref),
  );
  expect(linkedLorebooks(storm)).toEqual([(await lorebook("Reeds")).id, (await lorebook("Harbor Notes")).id]);
});

test("a shared block is still shared", async () => {
  const { library, persona } = await openFixture();
  await library.edit((await persona("Ash")).id, (draft) => ({
    ...draft,
    body: withBlockChanged(draft.body, "rules", { text: "Years later." }),
  }));
  expect((await persona("Oda")).body.blocks).toMatchObject([{ text: "Years later." }]);
});

test("kept files come back byte for byte, and are known when they are imported again", async () => {
  const { library, lorebook } = await openFixture();
  const report = await importPaths(library, [BACKUP, WORLD]);
  const results = report.files.flatMap(({ personas, lorebooks }) => [...personas, ...lorebooks]);
  expect(new Set(results.map(({ outcome }) => outcome))).toEqual(new Set(["same"]));
  const { files } = await exportPersonas({ library, imaging }, [results[0].id], "original");
  expect(readFileSync(BACKUP).equals(files[0].bytes)).toBe(true);
  const { id } = await lorebook("Harbor Notes");
  const { file } = await exportLorebook({ library }, { id, target: "original" });
  expect(readFileSync(WORLD).equals(file.bytes)).toBe(true);
});
