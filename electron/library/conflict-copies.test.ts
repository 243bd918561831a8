import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adoptConflictCopy, listConflictCopies } from "./conflict-copies.ts";
import { purge } from "./purge/purge.ts";
import { backUp } from "./safekeeping/backup.ts";
import { checkLibrary } from "./safekeeping/check.ts";
import { restoreBackup } from "./safekeeping/restore.ts";
import { addOne, draft, filesHolding, scratchFolder, scratchLibrary } from "./testing/scratch-library.ts";

async function conflicted(name = "ID (1)", text = "from the laptop") {
  const library = await scratchLibrary();
  const id = await addOne(library, draft("Wren", "from the desk"));
  const file = `personas/${name.replace("ID", id)}.json`;
  writeFileSync(
    join(library.home, file),
    readFileSync(library.records.path("personas", id), "utf8").replace("from the desk", text),
  );
  return { library, id, file };
}

test.each([
  "ID (conflicted copy)",
  "ID (Ana's conflicted copy 2026-12-27)",
  "ID.sync-conflict-20261227-101500-ABCDEFG",
  "ID (1)",
  "ID 2",
  "ID-LAPTOP",
  "Copy of ID",
])("%s.json hides nothing, is not damage, and becomes a persona tagged as a conflict", async (name) => {
  const { library, id, file } = await conflicted(name);
  expect([await library.resolve(id), await library.resolve(id.slice(0, 8))]).toEqual([id, id]);
  expect(await library.overview()).toMatchObject({ total: 1, damaged: [], conflictCopies: [file] });
  expect((await checkLibrary(library)).damaged).toEqual([]);
  expect(await listConflictCopies(library)).toMatchObject([
    { file, name: "Wren", isSame: false, canMerge: true },
  ]);

  const adopted = await adoptConflictCopy(library, file);
  expect(adopted.conflictsWith).toBe(id);
  expect(await library.get(adopted.id)).toMatchObject({
    body: { content: "from the laptop" },
    tags: ["conflict"],
    copiedFrom: id,
  });
  expect((await library.get(id)).body.content).toBe("from the desk");
  expect(await library.overview()).toMatchObject({ total: 2, conflictCopies: [] });
});

test("a copy that adds nothing only goes, and one whose persona is gone takes its place", async () => {
  const same = await conflicted("ID 2", "from the desk");
  await adoptConflictCopy(same.library, same.file);
  expect(await same.library.overview()).toMatchObject({ total: 1, conflictCopies: [] });

  const { library, id, file } = await conflicted();
  rmSync(library.records.path("personas", id));
  expect(await adoptConflictCopy(library, file)).toEqual({ id });
  expect((await library.get(id)).body.content).toBe("from the laptop");
});

test("a copy that is cut off is left untouched, and no other file can be adopted", async () => {
  const { library, id, file } = await conflicted("ID (1)", '"');
  expect(await listConflictCopies(library)).toEqual([{ file, error: "It is not valid JSON." }]);
  await expect(adoptConflictCopy(library, file)).rejects.toThrow("not valid JSON");
  await expect(adoptConflictCopy(library, `personas/${id}.json`)).rejects.toThrow("no conflict copy");
  expect((await library.overview()).conflictCopies).toEqual([file]);
});

test("a copy is in a backup, and is deleted for good with its persona", async () => {
  const { library, id, file } = await conflicted();
  const backup = await backUp(library, join(scratchFolder(), "backup.zip"));
  const fresh = await scratchLibrary();
  expect(await restoreBackup(fresh, backup.file)).toMatchObject({ added: 1, damaged: [] });
  expect((await fresh.overview()).conflictCopies).toEqual([file]);
  await fresh.trash([id]);
  await purge(fresh, [id]);
  expect([filesHolding(fresh.home, "laptop"), (await fresh.overview()).conflictCopies]).toEqual([[], []]);
});
