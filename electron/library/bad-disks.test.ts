import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { writeDurably } from "../files/durable-files.ts";
import { sweepLeftovers } from "../files/leftovers.ts";
import { saveFiles } from "../files/save-files.ts";
import { importPaths } from "../import/import.ts";
import { backUp } from "./safekeeping/backup.ts";
import {
  addOne,
  draft,
  filesUnder,
  rewrite,
  scratchFolder,
  scratchLibrary,
} from "./testing/scratch-library.ts";

const CARD = sample("rolecall/twin-card.png");
const failureOf = (work) => work.then(() => "It worked.", messageOf);
const contentOf = async (library, id) => (await library.get(id)).body.content;
const leftovers = (folder) => filesUnder(folder).filter((file) => file.endsWith(".tmp"));

/** The disk takes `room` more files, then says on syncing that it is full, as ext4 and network disks may. */
async function fillDiskAfter(room) {
  const handle = await open(CARD);
  await handle.close();
  const sync = vi.spyOn(Object.getPrototypeOf(handle), "datasync").mockImplementation(async () => {
    if (room-- <= 0) throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
  });
  onTestFinished(() => sync.mockRestore());
  return () => sync.mockRestore();
}

test.each([
  ["the version", 0],
  ["the record", 1],
])("a disk that fills at %s keeps the old text, and the same save works later", async (_, room) => {
  const library = await scratchLibrary();
  const id = await addOne(library, draft("Wren", "old"));
  const freeSpace = await fillDiskAfter(room);
  expect(await failureOf(rewrite(library, id, "new"))).toBe("The disk is full.");
  expect(await contentOf(library, id)).toBe("old");
  expect(leftovers(library.home)).toEqual([]);

  freeSpace();
  expect(await rewrite(library, id, "new")).not.toHaveProperty("conflictCopy");
  expect(await library.history.list(id)).toMatchObject([{ draft: draft("Wren", "old") }]);
});

test.each([
  ["the card", 0],
  ["the record", 1],
])("an import that fills the disk at %s adds nothing, and works later", async (_, room) => {
  const library = await scratchLibrary();
  const freeSpace = await fillDiskAfter(room);
  expect((await importPaths(library, [CARD])).files[0].error).toContain("The disk is full");
  expect(await library.list()).toEqual([]);
  freeSpace();
  await importPaths(library, [CARD]);
  const [{ portrait }] = await library.list();
  expect((await library.blobs.read(portrait)).equals(readFileSync(CARD))).toBe(true);
});

test("an import that fills the disk midway says how many personas it stored", async () => {
  const library = await scratchLibrary();
  const file = join(scratchFolder(), "personas.json");
  const keys = Array.from({ length: 100 }, (_, index) => `${index}.png`);
  const each = (make) => Object.fromEntries(keys.map((key) => [key, make(key)]));
  const persona_descriptions = each((key) => ({ description: `Text of ${key}` }));
  writeFileSync(file, JSON.stringify({ personas: each((key) => `P${key}`), persona_descriptions }));
  // The kept copy of the file is the first to be stored.
  await fillDiskAfter(1 + 29);
  const [{ error, personas }] = (await importPaths(library, [file])).files;
  expect(error).toBe("Only 29 of its 100 personas could be stored. The disk is full.");
  expect(personas.map(({ id }) => id).sort()).toEqual((await library.list()).map(({ id }) => id).sort());
});

test("when the disk fills midway, addEach says exactly which personas were stored", async () => {
  const library = await scratchLibrary();
  await fillDiskAfter(29);
  const outcomes = await library.addEach(Array.from({ length: 100 }, (_, index) => draft(`P${index}`)));
  const stored = outcomes.flatMap(({ id }, index) => (id ? `${id} P${index}` : []));
  expect(stored).toHaveLength(29);
  expect((await library.list()).map(({ id, name }) => `${id} ${name}`).sort()).toEqual(stored.sort());
  expect(messageOf(outcomes.at(-1).error)).toBe("The disk is full.");
});

test.each(["", "pict", "PICTURE"])("storing a file again mends a blob that reads %j", async (damage) => {
  const { blobs } = await scratchLibrary();
  const hash = await blobs.put(Buffer.from("picture"));
  writeFileSync(blobs.path(hash), damage);
  await blobs.put(Buffer.from("picture"), hash);
  expect(String(await blobs.read(hash))).toBe("picture");
});

test.each([(path) => writeFileSync(path, "cut"), rmSync])(
  "importing a card again mends its blob (%#)",
  async (spoil) => {
    const library = await scratchLibrary();
    await importPaths(library, [CARD]);
    const [{ portrait }] = await library.list();
    spoil(library.blobs.path(portrait));
    expect((await importPaths(library, [CARD])).files[0].personas[0].outcome).toBe("same");
    expect((await library.blobs.read(portrait)).equals(readFileSync(CARD))).toBe(true);
  },
);

test.each(["a".repeat(251), `${"灯".repeat(83)}ab`])(
  "a name of 255 bytes can be saved, twice",
  async (stem) => {
    const folder = scratchFolder();
    const files = [{ name: `${stem}.png`, bytes: Buffer.from("card") }];
    for (const _ of [1, 2]) expect((await saveFiles(folder, files, "number")).failures).toEqual([]);
    expect(filesUnder(folder)).toEqual([expect.stringMatching(/ 2\.png$/), `${stem}.png`]);
  },
);

test("a sweep takes the old leftovers of our writes, and nothing else", async () => {
  const folder = scratchFolder();
  const [old, fresh, theirs] = ["wren.png", "pip.png", "theirs"].map((name) => `${name}.${randomUUID()}.tmp`);
  for (const name of [old, fresh, theirs, "notes.tmp"]) {
    writeFileSync(join(folder, name), "");
    if (name !== fresh) utimesSync(join(folder, name), 1, 1);
  }
  await sweepLeftovers(folder, { isOurs: (name) => name.endsWith(".png") });
  expect(filesUnder(folder).sort()).toEqual(["notes.tmp", fresh, theirs]);
});

test.each([
  ["old", -60],
  ["dated ahead", 86_400],
])("a dead lock that is %s, with a desktop.ini in it, is taken over", async (_, seconds) => {
  const library = await scratchLibrary();
  const id = await addOne(library, draft("Wren", "old"));
  const lock = join(library.home, "library.lock");
  mkdirSync(lock);
  writeFileSync(join(lock, "desktop.ini"), "");
  utimesSync(lock, 1, Date.now() / 1000 + seconds);
  await rewrite(library, id, "new");
  expect(await contentOf(library, id)).toBe("new");
  expect(readdirSync(library.home)).not.toContain("library.lock");
});

test("a backup that does not fit leaves the earlier one in place", async () => {
  const library = await scratchLibrary();
  const folder = scratchFolder();
  writeFileSync(join(folder, "backup.zip"), "earlier");
  await fillDiskAfter(0);
  expect(await failureOf(backUp(library, join(folder, "backup.zip")))).toBe("The disk is full.");
  expect(filesUnder(folder)).toEqual(["backup.zip"]);
  expect(readFileSync(join(folder, "backup.zip"), "utf8")).toBe("earlier");
});

test.skipIf(process.platform === "win32").each([
  ["file/wren.png", "A file stands where a folder is needed"],
  ["folder", "A folder stands where a file is needed"],
  ["loop/wren.png", "too many symbolic links"],
])("a failed write to %s names that path", async (name, cause) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "file"), "");
  mkdirSync(join(folder, "folder"));
  symlinkSync("loop", join(folder, "loop"));
  const failure = await failureOf(writeDurably(join(folder, name), "text"));
  expect(failure).toContain(cause);
  expect(failure).toContain(join(folder, name));
  expect(failure).not.toContain(".tmp");
});

test.runIf(process.platform === "linux")("a write that the kernel cuts short replaces nothing", async () => {
  const library = await scratchLibrary();
  const id = await addOne(library, draft("Wren", "old"));
  const limitFileSize = (bytes) => execFileSync("prlimit", [`--pid=${process.pid}`, `--fsize=${bytes}:`]);
  // A disk's own limit sends no signal. With no listener, the lock library would end the process on this one.
  process.on("SIGXFSZ", () => {});
  limitFileSize(4096);
  const failure = await failureOf(rewrite(library, id, "new ".repeat(5000)));
  limitFileSize("unlimited");
  expect(failure).toContain("too large for this disk");
  expect(await contentOf(library, id)).toBe("old");
  expect(leftovers(library.home)).toEqual([]);
});

/** Permissions do not bind root, so root stands down to `nobody` meanwhile. */
async function whileReadOnly(home, work) {
  const inside = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const folders = [home, ...inside.map(({ parentPath, name }) => join(parentPath, name))];
  const isRoot = process.geteuid() === 0;
  for (const folder of folders) chmodSync(folder, 0o555);
  if (isRoot) process.seteuid("nobody");
  try {
    await work();
  } finally {
    if (isRoot) process.seteuid(0);
    for (const folder of folders) chmodSync(folder, 0o755);
  }
}

test.skipIf(process.platform === "win32")(
  "a read-only folder can be read and backed up, and names itself on a change",
  async () => {
    const library = await scratchLibrary();
    const id = await addOne(library, draft("Wren", "first"));
    await rewrite(library, id, "old");
    const elsewhere = scratchFolder();
    chmodSync(elsewhere, 0o777);

    await whileReadOnly(library.home, async () => {
      const denied = `Permission was denied: ${library.home}`;
      expect(await failureOf(rewrite(library, id, "new"))).toBe(denied);
      expect(await failureOf(library.trash([id]))).toBe(denied);
      expect(await failureOf(library.add([draft("New")]))).toContain(denied);
      const reopened = await scratchLibrary(library.home);
      expect(await reopened.list({ search: "old" })).toMatchObject([{ id }]);
      await backUp(reopened, join(elsewhere, "backup.zip"));
      await reopened.close();
    });
    expect(filesUnder(elsewhere)).toEqual(["backup.zip"]);
    await rewrite(library, id, "new");
    expect(await contentOf(library, id)).toBe("new");
  },
);
