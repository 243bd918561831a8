import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { listFolder } from "../board/folder.ts";
import { importPaths } from "../import/import.ts";
import { backUp } from "../library/safekeeping/backup.ts";
import { restoreBackup } from "../library/safekeeping/restore.ts";
import { addOne, draft, rewrite, scratchFolder, scratchLibrary } from "../library/testing/scratch-library.ts";
import { findUserFolders } from "../sync/apps/sillytavern/install.ts";
import { sampleInstall } from "../sync/apps/sillytavern/testing/sample-install.ts";
import { entriesIn, entriesUnder } from "./list-folder.ts";

const disk = vi.hoisted(() => ({ isOneDrive: true }));

vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  const asLink = { isFile: () => false, isDirectory: () => false, isSymbolicLink: () => true };
  return {
    ...fs,
    lstat: vi.fn(fs.lstat),
    async readdir(path, options) {
      const entries = await fs.readdir(path, options);
      if (!disk.isOneDrive || !options?.withFileTypes) return entries;
      return entries.map((entry) => Object.assign(entry, asLink));
    },
  };
});

beforeEach(() => {
  disk.isOneDrive = true;
});

function folderWith(...files) {
  const folder = scratchFolder();
  for (const file of files) {
    mkdirSync(join(folder, file, ".."), { recursive: true });
    writeFileSync(join(folder, file), "x");
  }
  return folder;
}

test("in a OneDrive folder, an import finds cards at every depth, and a SillyTavern is found", async () => {
  const folder = scratchFolder();
  cpSync(sample("rolecall/twin-card.png"), join(folder, "cards", "old", "card.png"));
  const library = await scratchLibrary();
  await importPaths(library, [folder]);
  expect(await library.list({})).toMatchObject([{ name: "Tobiah Quill" }]);

  const { root, user } = await sampleInstall(scratchFolder());
  expect(await findUserFolders(root)).toEqual([user]);
});

test("in a OneDrive folder, a board has its pictures and its appearance folder", async () => {
  const listing = await listFolder(folderWith("rain.jpg", "appearance/face.jpg", "old/sun.jpg"));
  expect(listing.sources.map(({ key }) => key)).toEqual(["appearance/face.jpg", "rain.jpg"]);
  expect(listing.subfolders).toEqual(["old"]);
});

test("a library in a OneDrive folder is backed up whole", async () => {
  const [library, other] = [await scratchLibrary(), await scratchLibrary()];
  const id = await addOne(library, draft("Wren", "First."));
  await rewrite(library, id, "Second.");
  const file = join(scratchFolder(), "backup.zip");
  await backUp(library, file);
  await restoreBackup(other, file);
  expect((await other.get(id)).body.content).toBe("Second.");
  expect(await other.history.list(id)).toEqual(await library.history.list(id));
});

test.each([true, false])(
  "a real link stays a link, and is not followed (OneDrive: %s)",
  async (isOneDrive) => {
    disk.isOneDrive = isOneDrive;
    const folder = folderWith("real/file");
    symlinkSync(folderWith("outside"), join(folder, "link"), "junction");
    const found = (await entriesUnder(folder)).map((entry) => [entry.name, entry.isSymbolicLink()]);
    expect(Object.fromEntries(found)).toEqual({ link: true, real: false, file: false });
  },
);

test("an ordinary folder costs no call for each file", async () => {
  disk.isOneDrive = false;
  const folder = folderWith("a", "b", "c/d");
  vi.mocked(lstat).mockClear();
  expect(await entriesIn(folder)).toHaveLength(3);
  expect(lstat).not.toHaveBeenCalled();
});
