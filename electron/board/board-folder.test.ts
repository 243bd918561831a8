import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { localImaging } from "../imaging/imaging.ts";
import { Library } from "../library/library.ts";
import { addToBoard, setBoardFolder } from "./board-folder.ts";
import { exportFolder, moodBoardPng } from "./export-board.ts";
import { mediaBytes, writeFolder } from "./testing/media.ts";
import { scratchBoard } from "./testing/scratch-board.ts";

async function withPersona(name, files) {
  const scratch = await scratchBoard(files);
  const library = await Library.open(scratch.home);
  const [id] = await library.add([{ body: { name, content: "" } }]);
  return { ...scratch, library, id };
}

test("a new folder stays inside the library, whatever the persona is called", async () => {
  const { home, folder, library, id } = await withPersona(`../../${"桜".repeat(200)}`, {
    "a.jpg": "small.jpg",
  });
  expect(await addToBoard(library, id, "vibe", [join(folder, "a.jpg")])).toMatchObject({
    files: ["a.jpg"],
    refused: [],
  });
  expect(relative(join(home, "boards"), (await library.get(id)).imagesDir)).toMatch(/^[^./\\][^/\\]*$/);
});

test("no folder is made when every file is refused", async () => {
  const { folder, library, id } = await withPersona("Wren", {
    "a.txt": Buffer.from("a"),
    "b.png": Buffer.alloc(0),
  });
  const { refused } = await addToBoard(
    library,
    id,
    "vibe",
    ["a.txt", "b.png", "c.png"].map((name) => join(folder, name)),
  );
  expect(refused.map(({ reason }) => reason)).toEqual(
    [/takes PNG/, /empty/, /no such file/].map((reason) => expect.stringMatching(reason)),
  );
  expect((await library.get(id)).imagesDir).toBeUndefined();
});

test("adding overwrites nothing, and makes no second copy of the same file", async () => {
  const { root, folder, library, id } = await withPersona("Wren", { "Appearance/a.png": "alpha.png" });
  await setBoardFolder(library, id, folder);
  const other = join(await writeFolder(join(root, "other"), { "a.png": "pixel-art.png" }), "a.png");
  const { files, refused } = await addToBoard(library, id, "appearance", [other, other]);
  expect([files, refused[0].reason]).toEqual([["Appearance/a 2.png"], expect.stringContaining("already")]);
  expect(await readdir(folder)).toEqual(["Appearance"]);
  expect(await readFile(join(folder, "Appearance", "a.png"))).toEqual(await mediaBytes("alpha.png"));
});

test("a file whose copy was numbered is moved to another role, and not copied again", async () => {
  const { root, folder, library, id } = await withPersona("Wren", { "image.png": "alpha.png" });
  await setBoardFolder(library, id, folder);
  const other = join(await writeFolder(join(root, "other"), { "image.png": "pixel-art.png" }), "image.png");
  await addToBoard(library, id, "vibe", [other]);
  expect((await addToBoard(library, id, "appearance", [other])).files).toEqual(["image 2.png"]);
});

test("an exported folder has labelled images and a manifest, and replaces no earlier export", async () => {
  const { root, folder, start } = await scratchBoard({
    "appearance/face.png": "alpha.png",
    "walk.mp4": "h264.mp4",
  });
  const board = await start().withImages(folder);
  await exportFolder(board, "A/B", root);
  const exported = await exportFolder(board, "A/B", root);
  expect(relative(root, exported)).toBe("A B image board 2");
  const manifest = await readFile(join(exported, "manifest.json"), "utf8");
  expect(JSON.parse(manifest).images).toMatchObject([
    { file: "1-appearance-face.png", role: "appearance", source: "face.png" },
    { file: "2-vibe-sheet-walk.jpg", columns: 5, rows: 2, timestamps: board.images[1].timestamps },
  ]);
  expect(manifest).not.toContain(root);
  expect(await readFile(join(exported, "2-vibe-sheet-walk.jpg"))).toEqual(board.images[1].bytes);
});

test("a mood board takes pictures of any shape", async () => {
  const strip = (width, height) =>
    sharp({ create: { width, height, channels: 3, background: "red" } })
      .jpeg()
      .toBuffer();
  const { folder, start } = await scratchBoard({
    "tall.jpg": await strip(1, 3000),
    "wide.jpg": await strip(3000, 1),
    "b.png": "alpha.png",
  });
  const board = await start().withImages(folder);
  expect(board.images).toHaveLength(3);
  const png = await moodBoardPng(board, "ليلى", localImaging);
  expect(await sharp(png).metadata()).toMatchObject({ format: "png", width: 2000 });
  expect(Buffer.compare(png, await moodBoardPng(board, "", localImaging))).not.toBe(0);
});
