import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { describe, expect, test, vi } from "vitest";
import { localImaging } from "../imaging/imaging.ts";
import { media, mediaBytes } from "./testing/media.ts";
import { meanDifference, pixelsOf } from "./testing/read-sheet.ts";
import { loadOne, scratchBoard } from "./testing/scratch-board.ts";

// As in the window on Linux, so that both ways of decoding a photo are tested.
vi.mock("../imaging/sharp-build.ts", () => ({ IS_SHARP_WEBASSEMBLY: true }));

const PAYLOAD = 128 * 1024;

/** Four flat quarters, so that every turn and mirror looks different. */
function quarters(width: number, height: number) {
  const pixels = Buffer.from([200, 40, 40, 40, 160, 60, 50, 60, 200, 220, 200, 90]);
  return sharp(pixels, { raw: { width: 2, height: 2, channels: 3 } }).resize(width, height, {
    kernel: "nearest",
    fit: "fill",
  });
}

/** How far the board's still is from sharp's own upright, colour-managed reading of the source. */
async function distanceFromSharp(file, source: Uint8Array) {
  const expected = await pixelsOf(
    sharp(source).autoOrient().resize(1024, 1024, { fit: "inside", withoutEnlargement: true }),
  );
  expect([file.width, file.height]).toEqual([expected.width, expected.height]);
  return meanDifference((await pixelsOf(sharp(file.path))).data, expected.data);
}

// Large photos are decoded by ffmpeg, and small ones by sharp.
describe.each([
  ["small", 320, 180],
  ["large", 2400, 1800],
])("a %s photo", (_size, width, height) => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])("is upright from EXIF orientation %i", async (orientation) => {
    const source = await quarters(width, height).withMetadata({ orientation }).jpeg().toBuffer();
    expect(await distanceFromSharp(await loadOne("PHOTO.JPG", source), source)).toBeLessThan(3);
  });

  test.each(["p3", "cmyk"])("keeps its colours from a %s profile", async (profile) => {
    const picture = quarters(width, height).withIccProfile(profile);
    const source = await (profile === "cmyk" ? picture.toColourspace("cmyk") : picture).jpeg().toBuffer();
    expect(await distanceFromSharp(await loadOne("a.jpeg", source), source)).toBeLessThan(3);
  });

  test.each(["srgb", "b-w"])("may be progressive, in %s", async (space) => {
    const source = await quarters(width, height).toColourspace(space).jpeg({ progressive: true }).toBuffer();
    expect(await distanceFromSharp(await loadOne("a.jpg", source), source)).toBeLessThan(3);
  });

  test("loses its metadata", async () => {
    const source = await quarters(width, height)
      .withExif({ IFD0: { Artist: "private-artist" } })
      .withIccProfile("p3")
      .jpeg()
      .toBuffer();
    const result = await readFile((await loadOne("a.jpg", source)).path);
    const { exif, icc, xmp } = await sharp(result).metadata();
    expect([source.includes("private-artist"), result.includes("private-artist")]).toEqual([true, false]);
    expect([exif, icc, xmp]).toEqual([undefined, undefined, undefined]);
  });

  test("is refused when cut off", async () => {
    const whole = await sharp(await media("noise.png"))
      .resize(width, height)
      .jpeg()
      .toBuffer();
    expect(await loadOne("a.jpg", whole.subarray(0, whole.length >> 1))).toMatchObject({
      status: "error",
      reason: expect.stringContaining("cut off"),
    });
  });
});

test("a 12 MP photo is shrunk by ffmpeg, and nearly fills the payload", async () => {
  const { folder, start } = await scratchBoard({ "photo.jpg": "photo-12mp.jpg" });
  const [file] = (await start({ imaging: { ...localImaging, boardStill: undefined } }).snapshot(folder))
    .files;
  expect(file).toMatchObject({ mime: "image/jpeg", width: 1024, height: 768 });
  expect(file.encodedBytes).toBe((await readFile(file.path, "base64")).length);
  expect(file.encodedBytes).toBeLessThanOrEqual(PAYLOAD);
  expect(file.encodedBytes).toBeGreaterThan(PAYLOAD * 0.9);
});

test("noise that fits at no decent quality is made smaller", async () => {
  const file = await loadOne("noise.png");
  expect(file.width).toBeLessThan(1024);
  expect(file.encodedBytes).toBeLessThanOrEqual(PAYLOAD);
});

test("transparency is kept where PNG fits, and is grey where it does not", async () => {
  const kept = await pixelsOf(sharp((await loadOne("alpha.png")).path));
  expect([kept.at(2, 2)[3], kept.at(256, 256)[3]]).toEqual([0, 255]);

  const noisy = await sharp(await media("noise.png"))
    .extend({ left: 200, background: "#0000" })
    .png()
    .toBuffer();
  const flattened = await pixelsOf(sharp((await loadOne("noisy.png", noisy)).path));
  expect(flattened.at(5, 5)).toEqual(Array(3).fill(expect.closeTo(128, -1)));
});

test("pixel art is enlarged by a whole factor, with no blur", async () => {
  const file = await loadOne("pixel-art.png");
  const source = await pixelsOf(sharp(await media("pixel-art.png")));
  const result = await pixelsOf(sharp(file.path));
  expect(file).toMatchObject({ mime: "image/png", width: 1024, height: 1024 });
  for (let at = 0; at < 1024; at++) {
    expect(result.at(at, at).slice(0, 3)).toEqual(source.at(at / 32, at / 32).slice(0, 3));
  }
});

test("a small photo is not enlarged, and flat art stays lossless", async () => {
  const photo = await sharp(await media("photo-12mp.jpg"))
    .resize(200)
    .png()
    .toBuffer();
  expect(await loadOne("a.png", photo)).toMatchObject({ width: 200, height: 150 });
  expect(await loadOne("grey-16bit.png")).toMatchObject({ mime: "image/png", width: 320, height: 180 });
});

test("the bytes decide the format, and a GIF of one frame is a still", async () => {
  expect(await loadOne("really-a-jpeg.PNG", await mediaBytes("small.jpg"))).toMatchObject({
    status: "loaded",
  });
  expect(await loadOne("still.gif")).toMatchObject({
    status: "loaded",
    height: 180,
    timestamps: null,
    reason: null,
  });
});
