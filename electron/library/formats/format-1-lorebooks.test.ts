/** What becomes of lorebooks that the first release read only in part, or not at all. */

import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../../codecs/carriers/bytes.ts";
import { importPaths } from "../../import/import.ts";
import { fileOf } from "../../sync/testing/lore-scene.ts";
import { exportLorebook } from "../../use-cases/lorebook-files.ts";
import { purge } from "../purge/purge.ts";
import { scratchFolder, scratchLibrary } from "../testing/scratch-library.ts";

const TIDES = { comment: "Tides", content: "Spring tides cover the causeway." };
const SETTINGS = {
  role: "user",
  probability: 60,
  logic: "none",
  scanDepth: 6,
  caseSensitive: true,
  sticky: 2,
};

/** A format 1 library with one stored file. `filesFor` gives the files that name it. */
async function libraryWith(stored, filesFor) {
  const home = scratchFolder();
  const blob = sha256(JSON.stringify(stored));
  const files = { "library.json": { format: 1 }, [`blobs/${blob}`]: stored, ...filesFor(blob) };
  for (const [name, json] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), JSON.stringify(json));
  }
  const library = await scratchLibrary(home);
  const [{ id }, ...others] = await library.lorebooks.list();
  expect(others).toEqual([]);
  return { library, id, blob, entries: async () => (await library.lorebooks.get(id)).entries };
}

const label = (blob) => ({ [`books/${blob}.json`]: { name: "Reeds", entryCount: 1 } });

test("an entry regains the settings that its kept file has, which still comes back as it was", async () => {
  const entry = { uid: 0, key: ["tide"], role: 1, probability: 60, selectiveLogic: 2 };
  const file = { entries: { 0: { ...TIDES, ...entry, scanDepth: 6, caseSensitive: true, sticky: 2 } } };
  const { library, id, blob, entries } = await libraryWith(file, label);
  expect(await entries()).toMatchObject([SETTINGS]);
  const exported = await exportLorebook({ library }, { id, target: "original" });
  expect(readFileSync(library.blobs.path(blob)).equals(exported.file.bytes)).toBe(true);
});

test("a Lumiverse book, whose settings were not kept, regains them when it is imported again", async () => {
  const kept = {
    name: "Reeds",
    entries: [{ ...TIDES, keys: ["tide"], extensions: { position: 0, depth: 4 } }],
  };
  const { library, id, entries } = await libraryWith(kept, label);
  const entry = { key: ["tide"], role: "user", probability: 60, selective_logic: 1, scan_depth: 6 };
  const path = fileOf("Reeds.json", {
    ...{ type: "lumiverse_world_book", name: "Reeds" },
    entries: [{ ...TIDES, ...entry, case_sensitive: true, sticky: 2 }],
  });
  const { files } = await importPaths(library, [path], { choices: () => ["update"] });
  expect(files[0].lorebooks).toMatchObject([{ id, outcome: "updated", conflicts: [] }]);
  expect(await entries()).toMatchObject([SETTINGS]);
});

test("a Marinara lorebook that became an empty persona is a lorebook too", async () => {
  const file = { name: "Reeds", personaId: null, entries: { 0: { ...TIDES, uid: 0, key: ["tide"] } } };
  const [id, body, at] = [randomUUID(), { name: "Reeds", content: "" }, new Date(0).toISOString()];
  const { library, entries } = await libraryWith(file, (blob) => ({
    [`personas/${id}.json`]: {
      ...{ body, schemaVersion: "1", kind: "persona", id, tags: [], favourite: false },
      original: {
        "marinara-row": {
          blob,
          fileName: "Reeds.json",
          key: "persona",
          fingerprint: blob,
          imported: { body },
        },
      },
      ...{ createdAt: at, updatedAt: at },
    },
  }));
  expect(await entries()).toMatchObject([{ title: "Tides", keys: ["tide"] }]);
  await library.trash([id]);
  await purge(library, [id]);
  expect(await entries()).toHaveLength(1);
});
