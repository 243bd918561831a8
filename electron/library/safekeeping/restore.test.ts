import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeRestore } from "../../../shared/library/wording.ts";
import { ensureBoardFolder } from "../../board/board-folder.ts";
import { portableName } from "../../files/portable-names.ts";
import {
  addOne,
  draft,
  filesUnder,
  rewrite,
  scratchFolder,
  scratchLibrary,
} from "../testing/scratch-library.ts";
import { backUp } from "./backup.ts";
import { checkLibrary } from "./check.ts";
import { restoreBackup } from "./restore.ts";

const NOTHING_NEW = "The library already holds everything in that backup.";
const backupOf = (library) => backUp(library, join(scratchFolder(), "backup.zip"));
const told = async (library, file) => describeRestore(await restoreBackup(library, file));
const repack = (file, changes) =>
  writeFileSync(file, zipSync({ ...unzipSync(readFileSync(file)), ...changes }, { level: 0 }));
const link = (id, content, day) => ({
  ...{ id, platform: "sillytavern", format: "sillytavern-backup", key: id, identity: id },
  ...{ base: draft("Wren", content), fingerprint: content, agreedAt: `2026-01-0${day}T00:00:00.000Z` },
});

async function stocked() {
  const library = await scratchLibrary();
  const ref = await library.blobs.put(Buffer.from("picture"));
  const book = await library.lorebooks.put({
    name: "Harbour",
    entryCount: 1,
    bytes: Buffer.from('{"entries":{"0":{"key":["tide"],"content":"book"}}}'),
  });
  const id = await addOne(library, {
    body: { name: "Wren", content: "backed up", media: { portrait: { role: "portrait", ref } } },
    ...{ tags: ["sea"], folder: "Coast", links: [link("a", "backed up", 1)] },
  });
  return { library, id, ref, book, file: (await backupOf(library)).file };
}

async function spyOnSync(implementation) {
  const handle = await open(import.meta.filename);
  await handle.close();
  const sync = vi.spyOn(Object.getPrototypeOf(handle), "datasync").mockImplementation(implementation);
  onTestFinished(() => sync.mockRestore());
  return sync;
}

test.runIf(process.platform === "linux")(
  "a board's files come back under their own names, however odd",
  async () => {
    const library = await scratchLibrary();
    const [id, bare] = await library.add([draft("Wren"), draft("Pip")]);
    await ensureBoardFolder(library, bare);
    const board = await ensureBoardFolder(library, id);
    const names = [
      "Screenshot 10:15:00.png",
      "a\\..\\b.png",
      "line\nbreak?.png",
      "CON.png",
      ".hidden",
      "a/b/c/deep.png",
      `${"灯".repeat(83)}.png`,
    ];
    for (const name of names) {
      mkdirSync(dirname(join(board, name)), { recursive: true });
      writeFileSync(join(board, name), name);
    }
    const { file, damaged } = await backupOf(library);
    const fresh = await scratchLibrary();
    expect([damaged, await told(fresh, file), await told(fresh, file)]).toEqual([
      [],
      "Restored 2 personas.",
      NOTHING_NEW,
    ]);
    const { imagesDir } = await fresh.get(id);
    for (const name of names) expect(readFileSync(join(imagesDir, name), "utf8")).toBe(name);
    expect(readdirSync((await fresh.get(bare)).imagesDir.replace(library.home, "elsewhere"))).toEqual([
      "appearance",
    ]);
  },
);

test.each([
  ["Screenshot 10:15:00.png", "Screenshot 10_15_00.png"],
  ["a\\b?.png", "a_b_.png"],
  ["nul.png", "nul_.png"],
  ["ends.", "ends_"],
  ["Zoë (2).png", "Zoë (2).png"],
])("where %j is refused, it is %j", (name, portable) => expect(portableName(name)).toBe(portable));

test("a board file that is cut short is mended, and one whose name is taken or too long gets another", async () => {
  const { library, file } = await stocked();
  const long = `${"灯".repeat(100)}.png`;
  repack(
    file,
    Object.fromEntries(
      ["cut.png", "taken.png", long].map((name) => [`boards/B/${name}`, Buffer.from("pixels")]),
    ),
  );
  const board = join(library.home, "boards", "B");
  mkdirSync(board, { recursive: true });
  writeFileSync(join(board, "cut.png"), "pix");
  writeFileSync(join(board, "taken.png"), "mine");
  expect((await restoreBackup(library, file)).renamed[0].to).toContain("taken 2.png");
  expect(
    readdirSync(board)
      .sort()
      .map((name) => readFileSync(join(board, name), "utf8")),
  ).toEqual(["pixels", "pixels", "mine", "pixels"]);
  expect(await told(library, file)).toBe(NOTHING_NEW);
});

test("a file that stands where a board's folder was costs only that folder", async () => {
  const { file } = await stocked();
  repack(file, { "boards/B/face.png": Buffer.from("pixels") });
  const fresh = await scratchLibrary();
  mkdirSync(join(fresh.home, "boards"));
  writeFileSync(join(fresh.home, "boards", "B"), "mine");
  expect(await restoreBackup(fresh, file)).toMatchObject({
    added: 1,
    damaged: [{ file: "boards/B" }, { file: "boards/B/face.png" }],
  });
});

test("the trash is counted apart from the personas that are restored", async () => {
  const library = await scratchLibrary();
  const [binned] = await library.add(["Ash", "Pip", "Wren"].map((name) => draft(name)));
  await library.trash([binned]);
  expect(await told(await scratchLibrary(), (await backupOf(library)).file)).toBe(
    "Restored 2 personas. Put 1 persona back in the trash.",
  );
});

test("a 34 MB text with its link's base is restored", async () => {
  const library = await scratchLibrary();
  const text = "word ".repeat(6_800_000);
  const id = await addOne(library, {
    ...draft("Wren", text),
    links: [{ ...link("a", "", 1), base: draft("Wren", text) }],
  });
  const fresh = await scratchLibrary();
  await restoreBackup(fresh, (await backupOf(library)).file);
  expect((await fresh.get(id)).body.content === text).toBe(true);
});

test("an empty library.json, in the library or in an older backup, costs nothing", async () => {
  const { library, file } = await stocked();
  writeFileSync(join(library.home, "library.json"), "");
  const report = await backupOf(library);
  expect(report.damaged).toEqual([{ file: "library.json", reason: "It is empty." }]);
  repack(file, { "library.json": Buffer.alloc(0) });
  for (const zip of [file, report.file])
    expect(await told(await scratchLibrary(), zip)).toBe("Restored 1 persona. Restored 1 lorebook.");
});

test.each(["", "\0\0\0", '{"form'])(
  "a library.json of %j is made anew, and blocks no restore",
  async (text) => {
    const { library, file } = await stocked();
    writeFileSync(join(library.home, "library.json"), text);
    expect(await told(await scratchLibrary(library.home), file)).toContain("already holds everything");
    expect(JSON.parse(readFileSync(join(library.home, "library.json"), "utf8"))).toEqual({ format: 2 });
  },
);

test("an unpacked backup is refused with the way to restore it", async () => {
  await expect(restoreBackup(await scratchLibrary(), scratchFolder())).rejects.toThrow(
    "Choose the backup's zip",
  );
});

test("check and backup name what is damaged and whom it costs, and a restore mends it", async () => {
  const { library, file, ref, book } = await stocked();
  writeFileSync(library.blobs.path(ref), "pict");
  const [escrow] = (await library.lorebooks.get(book.id)).links;
  rmSync(library.blobs.path(escrow.blob));
  const expected = expect.arrayContaining([
    { file: `blobs/${ref}`, reason: "Its contents have changed. It is used by Wren." },
    { file: `blobs/${escrow.blob}`, reason: "It is missing. It is used by the lorebook Harbour." },
  ]);
  expect((await checkLibrary(library)).damaged).toEqual(expected);
  expect((await backupOf(library)).damaged).toEqual(expected);
  writeFileSync(library.lorebooks.records.path("personas", book.id), "{");

  expect(await restoreBackup(library, file)).toMatchObject({
    healed: 1,
    files: 1,
    lorebooks: 1,
    damaged: [],
  });
  expect((await checkLibrary(library)).damaged).toEqual([]);
});

test("a flipped bit in a backup is named in plain words, and costs only its file", async () => {
  const { file } = await stocked();
  repack(file, { "boards/B/face.png": Buffer.from("pixels") });
  writeFileSync(file, readFileSync(file, "latin1").replace("pixels", "pixelz"), "latin1");
  const fresh = await scratchLibrary();
  expect(await restoreBackup(fresh, file)).toMatchObject({
    added: 1,
    damaged: [{ file: "boards/B/face.png", reason: "It is damaged in the zip." }],
  });
  expect(filesUnder(join(fresh.home, "boards"))).toEqual([]);
});

test("a backup that the disk garbles does not replace the earlier one", async () => {
  const { library, file } = await stocked();
  const earlier = readFileSync(file);
  await spyOnSync(function () {
    return this.write("garbled", 48);
  });
  await expect(backUp(library, file)).rejects.toThrow("did not read back");
  expect(readFileSync(file).equals(earlier)).toBe(true);
});

test("tags and folders come back, a later folder stays, and both are said", async () => {
  const { library, id, file } = await stocked();
  await library.organise([id], { tags: ["later"], folder: null });
  expect(await told(library, file)).toBe("Brought back tags, folders or other filing for 1 persona.");
  expect(await library.get(id)).toMatchObject({ tags: ["later", "sea"], folder: "Coast" });
  await library.organise([id], { folder: "Inland" });
  expect(await told(library, file)).toBe("Left 1 persona in a different folder than in the backup.");
});

test("a revert keeps the present links, whose bases say what the copies hold", async () => {
  const { library, id, file } = await stocked();
  await rewrite(library, id, "sent since");
  const links = [link("a", "sent since", 2), link("b", "sent since", 2)];
  await library.update([id], (record) => ({ ...record, links }));
  const later = (await backupOf(library)).file;
  expect(await restoreBackup(library, file)).toMatchObject({ reverted: 1, relinked: 0 });
  expect(await library.get(id)).toMatchObject({ body: { content: "backed up" }, links });

  const other = await scratchLibrary();
  await restoreBackup(other, file);
  expect(await restoreBackup(other, later)).toMatchObject({ reverted: 1, relinked: 1 });
  expect((await other.get(id)).links).toEqual(links);
});

test("a persona that was merged away comes back without the copies that the other has taken over", async () => {
  const { library, id, file } = await stocked();
  const heir = await addOne(library, { ...draft("Heir"), links: [link("a", "backed up", 1)] });
  await library.update([heir], (record) => ({ ...record, formerIds: [id] }));
  await library.update([id], (record) => ({ ...record, links: [] }));
  await library.trash([id]);
  await restoreBackup(library, file);
  expect(await library.list()).toHaveLength(2);
  expect((await library.get(id)).links).toEqual([]);
});

test("a restore that fails midway is announced until it is finished", async () => {
  const { file } = await stocked();
  const fresh = await scratchLibrary();
  let room = 2;
  const sync = await spyOnSync(async () => {
    if (room-- <= 0) throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
  });
  await expect(restoreBackup(fresh, file)).rejects.toThrow("ENOSPC");
  sync.mockRestore();
  expect((await (await scratchLibrary(fresh.home)).overview()).unfinishedRestore).toBe(file);
  await restoreBackup(fresh, file);
  expect((await fresh.overview()).unfinishedRestore).toBeUndefined();
});

test("a killed write's leftover is in no backup", async () => {
  const { library, id } = await stocked();
  const leftover = `${library.records.path("personas", id)}.${randomUUID()}.tmp`;
  writeFileSync(leftover, "{");
  const { file, damaged } = await backupOf(library);
  expect([
    damaged,
    Object.keys(unzipSync(readFileSync(file))).filter((name) => name.endsWith(".tmp")),
  ]).toEqual([[], []]);
  expect(existsSync(leftover)).toBe(true);
});
