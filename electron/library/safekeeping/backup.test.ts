import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { ensureBoardFolder } from "../../board/board-folder.ts";
import {
  draft,
  filesHolding,
  filesUnder,
  rewrite,
  scratchFolder,
  scratchLibrary,
} from "../testing/scratch-library.ts";
import { backUp } from "./backup.ts";
import { restoreBackup } from "./restore.ts";

async function backedUpLibrary() {
  const library = await scratchLibrary();
  const ref = await library.blobs.put(Buffer.from("picture"));
  await library.lorebooks.put({
    name: "Harbour",
    entryCount: 1,
    bytes: Buffer.from('{"entries":{"0":{"key":["tide"],"content":"book"}}}'),
  });
  const [wren, pip, gone] = await library.add([
    {
      body: { name: "Wren", content: "first", media: { portrait: { role: "portrait", ref } } },
      tags: ["sea"],
    },
    draft("Pip"),
    draft("Gone"),
  ]);
  await rewrite(library, wren, "backed up");
  await library.trash([gone]);
  writeFileSync(join(library.home, "settings.json"), "{}");
  const file = join(scratchFolder(), "backup.zip");
  await backUp(library, file);
  return { library, file, wren, pip, ref };
}

function repack(file, change) {
  writeFileSync(file, zipSync(change(unzipSync(readFileSync(file)))));
}

test("restoring into an empty library gives the same files, settings aside", async () => {
  const { library, file } = await backedUpLibrary();
  const fresh = await scratchLibrary();
  expect(await restoreBackup(fresh, file)).toMatchObject({
    added: 2,
    trashed: 1,
    lorebooks: 1,
    healed: 0,
    damaged: [],
  });
  const contents = (home) =>
    Object.fromEntries(filesUnder(home).map((name) => [name, readFileSync(join(home, name), "utf8")]));
  const { "settings.json": _settings, ...expected } = contents(library.home);
  expect(contents(fresh.home)).toEqual(expected);
});

test("restoring over later work loses none of it", async () => {
  const { library, file, wren, pip } = await backedUpLibrary();
  await rewrite(library, wren, "written since");
  await library.organise([wren], { addTags: ["later"] });
  await library.add([draft("Newcomer")]);
  await library.trash([pip]);

  expect(await restoreBackup(library, file)).toMatchObject({ added: 1, reverted: 1, unchanged: 1 });
  expect((await library.list()).map(({ name }) => name)).toEqual(["Newcomer", "Pip", "Wren"]);
  expect(await library.get(wren)).toMatchObject({ body: { content: "backed up" }, tags: ["sea", "later"] });
  expect((await library.history.list(wren))[0].draft.body.content).toBe("written since");
  expect(await restoreBackup(library, file)).toMatchObject({ added: 0, reverted: 0, unchanged: 3 });
});

test("a damaged record is set aside and replaced from the backup", async () => {
  const { library, file, wren } = await backedUpLibrary();
  writeFileSync(library.records.path("personas", wren), '{"cut off but precious');
  await restoreBackup(library, file);
  expect((await library.get(wren)).body.content).toBe("backed up");
  expect(filesHolding(library.home, "precious")).toHaveLength(1);
  expect((await library.overview()).damaged).toEqual([]);
});

test("a backup zipped again inside a folder restores; its bad files are named and stray ones ignored", async () => {
  const { file, pip, ref } = await backedUpLibrary();
  repack(file, (files) => ({
    copy: {
      ...files,
      [`personas/${pip}.json`]: strToU8("{"),
      [`blobs/${ref}`]: strToU8("other"),
      "settings.json": strToU8("{}"),
    },
  }));
  const fresh = await scratchLibrary();
  const { added, damaged } = await restoreBackup(fresh, file);
  expect(added).toBe(1);
  expect(damaged.map((entry) => entry.file)).toEqual([`blobs/${ref}`, `personas/${pip}.json`]);
  expect(filesUnder(fresh.home)).not.toContain("settings.json");
});

test.each([
  ["cut off", (file) => writeFileSync(file, readFileSync(file).subarray(0, 900))],
  ["not a Persona Studio backup", (file) => repack(file, () => ({ "a.json": strToU8("{}") }))],
  [
    "newer Persona Studio",
    (file) => repack(file, (files) => ({ ...files, "library.json": strToU8('{"format":99}') })),
  ],
  ["damaged", (file) => repack(file, (files) => ({ ...files, "../outside.json": strToU8("{}") }))],
])("a file is refused as: %s", async (message, spoil) => {
  const { file } = await backedUpLibrary();
  spoil(file);
  const fresh = await scratchLibrary();
  await expect(restoreBackup(fresh, file)).rejects.toThrow(message);
  expect(filesUnder(fresh.home)).toEqual(["library.json"]);
});

test("a board that the studio made moves with the backup; a folder of the user's is only named", async () => {
  const first = await scratchLibrary();
  const theirs = join(scratchFolder(), "boards", "Mine");
  const [made, chosen] = await first.add([draft("Wren"), { ...draft("Pip"), imagesDir: theirs }]);
  writeFileSync(join(await ensureBoardFolder(first, made), "appearance", "face.png"), "pixels");
  const file = join(scratchFolder(), "backup.zip");
  await backUp(first, file);

  const second = await scratchLibrary();
  await restoreBackup(second, file);
  const { imagesDir } = await second.get(made);
  expect(imagesDir).toContain(second.home);
  expect(filesHolding(imagesDir, "pixels")).toEqual([join("appearance", "face.png")]);
  expect((await second.get(chosen)).imagesDir).toBe(theirs);
});
