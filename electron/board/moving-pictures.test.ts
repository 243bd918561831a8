import { execFileSync } from "node:child_process";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { mediaBytes } from "./testing/media.ts";
import { centres, pixelsOf, readCounter, readSheet } from "./testing/read-sheet.ts";
import { loadOne, scratchBoard } from "./testing/scratch-board.ts";

test.each([
  ["animated.gif", 20, 10],
  ["animated.webp", 5, 5],
])("%s becomes a sheet, and each tile has its frame behind it", async (name, frames, perSecond) => {
  const { folder, start } = await scratchBoard({ [name]: name });
  const boards = start();
  const [file] = (await boards.snapshot(folder)).files;
  expect(file).toMatchObject({ reason: null, timestamps: centres(frames).map((frame) => frame / perSecond) });
  expect(await readSheet(file.path)).toEqual(centres(frames));
  expect(await readCounter(sharp(await boards.original(file, 7)))).toBe(centres(frames)[7]);
});

test("a sheet follows each frame's own delay", async () => {
  const gif = await sharp(await mediaBytes("animated.webp"), { animated: true })
    .gif({ delay: [600, 100, 100, 100, 0], effort: 1 })
    .toBuffer();
  expect(await readSheet((await loadOne("uneven.gif", gif)).path)).toEqual([0, 0, 0, 0, 0, 0, 1, 2, 3, 4]);
});

test("a clip that turns upright part-way is not stretched", async () => {
  const { folder, start } = await scratchBoard({});
  const input = Buffer.concat([await mediaBytes("wide.h264"), await mediaBytes("tall.h264")]);
  execFileSync("ffmpeg", ["-v", "error", "-f", "h264", "-i", "-", "-c", "copy", join(folder, "a.mp4")], {
    input,
  });
  const [file] = (await start().snapshot(folder)).files;
  expect(file).toMatchObject({ status: "loaded", width: 1600, height: 360 });
  const { at } = await pixelsOf(sharp(file.path));
  const redAcross = (left: number, y: number) =>
    Array.from({ length: 320 }, (_, x) => at(left + x, y)).filter(([red, green]) => red - green > 128).length;
  expect(redAcross(0, 90)).toBe(320);
  expect(redAcross(1280, 270)).toBeCloseTo((180 * 180) / 320, -1);
  expect(at(1290, 270)).toEqual(Array(3).fill(expect.closeTo(128, -1)));
});
