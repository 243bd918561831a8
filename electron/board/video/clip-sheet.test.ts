import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { firstHalf, media, turnedClip } from "../testing/media.ts";
import { centres, meanDifference, pixelsOf, readCounter, readSheet } from "../testing/read-sheet.ts";
import { loadOne, scratchBoard } from "../testing/scratch-board.ts";
import { Ffmpeg } from "./ffmpeg.ts";
import { disposableFrames, joinPasses, needsNoTrial } from "./h264-shortcuts.ts";
import { probeClip } from "./probe.ts";
import { planPasses, sampleClip } from "./sampling.ts";

/** The sheet shows the frame at the centre of each tenth, and reports that frame's own time. */
async function expectExact(file, { fps = 30, first = 0, count }) {
  expect(file).toMatchObject({ status: "loaded", kind: "video" });
  expect(file.encodedBytes).toBeLessThanOrEqual(128 * 1024);
  expect(file.duration).toBeCloseTo(count / fps, 2);
  const shown = (await readSheet(file.path)).map((frame) => frame - first);
  expect(shown).toEqual(centres(count));
  expect(file.timestamps).toEqual(shown.map((frame) => expect.closeTo(frame / fps, 2)));
}

describe("each tile is the frame on screen at the centre of its tenth", () => {
  test.each([
    ["h264.mp4", { count: 180 }],
    ["h264-100s.mp4", { count: 3000 }],
    ["h264-open-gop.mp4", { count: 3000 }],
    ["hevc-10bit.mov", { count: 60 }],
    ["hevc-open-gop.mov", { count: 1200 }],
    ["vp8.webm", { count: 180 }],
    ["vp9.webm", { count: 1200 }],
    ["vp9-alpha.webm", { count: 60 }],
    ["av1.mp4", { count: 60 }],
    ["prores-4444.mov", { count: 60 }],
    ["no-duration.webm", { count: 1200 }],
    ["anamorphic.mp4", { count: 60 }],
    ["long-audio.mp4", { count: 60 }],
    ["long-audio.webm", { count: 60 }],
    ["late-start.mp4", { count: 3000 }],
    ["fragmented.mp4", { count: 3000 }],
    ["edit-list.mp4", { count: 2955, first: 45 }],
    ["hdr-pq.mov", { count: 60 }],
    ["hdr-hlg.mov", { count: 60 }],
    ["three-frames.mp4", { count: 3, fps: 2 }],
    ["one-frame.mp4", { count: 1 }],
  ])("%s", async (name, clip) => {
    const file = await loadOne(name);
    expect(file.reason).toBeNull();
    await expectExact(file, clip);
  });

  test("a WebM named .MP4, with a name that means something to ffmpeg", async () => {
    await expectExact(await loadOne("-i %03d [a];'b' 桜.MP4", "vp8.webm"), { count: 180 });
  });

  test("a frame stays on screen through a gap in a variable frame rate", async () => {
    const file = await loadOne("vfr.mp4");
    const recorded = [...Array(60).keys(), 90, 135];
    const onScreen = centres(Math.round(file.duration * 30)).map((at) =>
      recorded.findLast((frame) => frame <= at),
    );
    expect(onScreen.slice(4, 7)).toEqual([59, 59, 59]);
    expect(await readSheet(file.path)).toEqual(onScreen);
    expect(file.timestamps).toEqual(onScreen.map((frame) => expect.closeTo(frame / 30, 2)));
  });

  test.each(["h264.mp4", "vp8.webm"])("what is left of a cut-off %s, with a caveat", async (name) => {
    const file = await loadOne(name, await firstHalf(name));
    expect(file).toMatchObject({ status: "loaded", reason: expect.stringContaining("cut off") });
    expect(file.duration).toBeLessThan(4);
    const shown = await readSheet(file.path);
    expect(new Set(shown).size).toBe(10);
    expect(file.timestamps).toEqual(shown.map((frame) => expect.closeTo(frame / 30, 2)));
  });
});

describe("tiles look as a player shows them", () => {
  test.each([
    ["a quarter turn", [0, 1, -1, 0], [900, 640], (tile) => tile.rotate(-90)],
    ["a half turn", [-1, 0, 0, -1], [1600, 360], (tile) => tile.rotate(180)],
    ["three quarters", [0, -1, 1, 0], [900, 640], (tile) => tile.rotate(90)],
    ["a mirror", [-1, 0, 0, 1], [1600, 360], (tile) => tile.flop()],
  ])("%s", async (_name, matrix, size, undo) => {
    const file = await loadOne("phone.mov", await turnedClip(matrix));
    expect([file.width, file.height]).toEqual(size);
    expect(await readSheet(file.path, undo)).toEqual(centres(180));
  });

  test("non-square pixels are made square, within 400 a tile", async () => {
    expect(await loadOne("anamorphic.mp4")).toMatchObject({ width: 5 * 400, height: 2 * 225 });
  });

  test.each(["vp9-alpha.webm", "prores-4444.mov"])("the clear half of %s is grey", async (name) => {
    const { at } = await pixelsOf(sharp((await loadOne(name)).path));
    for (const x of [20, 150, 300]) expect(at(x, 140)).toEqual(Array(3).fill(expect.closeTo(128, -1)));
  });

  test.each(["hdr-pq.mov", "hdr-hlg.mov"])("%s is tone-mapped", async (name) => {
    const [hdr, sdr] = await Promise.all(
      [name, "sdr.mov"].map(async (clip) => pixelsOf(sharp((await loadOne(clip)).path))),
    );
    // Read as if it were SDR, it differs by more than 60.
    expect(meanDifference(hdr.data, sdr.data)).toBeLessThan(25);
  });
});

test("a tile's frame comes at source resolution", async () => {
  const { folder, start } = await scratchBoard({ "wide.mp4": "anamorphic.mp4" });
  const boards = start();
  const frame = sharp(await boards.original((await boards.snapshot(folder)).files[0], 7));
  expect(await frame.metadata()).toMatchObject({ format: "png", width: 512, height: 288 });
  expect(await readCounter(frame)).toBe(centres(60)[7]);
});

test.each([
  ["h264-100s.mp4", 2],
  ["h264-open-gop.mp4", 10],
  ["hevc-open-gop.mov", 10],
])("on two cores, %s takes %i runs of ffmpeg", async (name, count) => {
  const clip = await probeClip(new Ffmpeg(), await media(name));
  expect(await joinPasses(clip, planPasses(clip.packets, sampleClip(clip).frames), 2)).toHaveLength(count);
});

test.each([
  ["h264-100s.mp4", true],
  ["fragmented.mp4", false],
  ["hevc-10bit.mov", false],
])("%s opens without a trial decode: %s", async (name, expected) => {
  expect(needsNoTrial(await probeClip(new Ffmpeg(), await media(name)))).toBe(expected);
});

test("a long clip is mostly not decoded", async () => {
  const clip = await probeClip(new Ffmpeg(), await media("h264-100s.mp4"));
  const passes = planPasses(clip.packets, sampleClip(clip).frames);
  const read = passes.reduce((total, { from, to }) => total + to - from + 1, 0);
  const dropped = (await Promise.all(passes.map((pass) => disposableFrames(clip, [pass])))).flat();
  expect(read).toBeLessThan(3000 / 2);
  expect(dropped.length).toBeGreaterThan(read / 10);
});
