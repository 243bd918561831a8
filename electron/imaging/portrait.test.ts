import { PNG } from "pngjs";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { localImaging as imaging } from "./imaging.ts";

const RED = [220, 30, 30];
const BLUE = [30, 30, 220];

/** 80 x 40: red on the left, blue on the right. */
const halves = () =>
  sharp({ create: { width: 40, height: 40, channels: 3, background: "rgb(220,30,30)" } }).extend({
    right: 40,
    background: "rgb(30,30,220)",
  });
const decode = (bytes) => PNG.sync.read(Buffer.from(bytes));
const pixel = (png, x, y) => [...png.data.subarray((y * png.width + x) * 4).subarray(0, 3)];

describe("portraitPng", () => {
  test.each(["png", "jpeg", "webp", "gif", "avif"])("reads %s", async (format) => {
    const png = decode(await imaging.portraitPng(await halves().toFormat(format).toBuffer()));
    expect([png.width, png.height]).toEqual([80, 40]);
  });

  test("crops the upright picture and drops its metadata", async () => {
    const sideways = await sharp(await halves().png().toBuffer())
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Artist: "private-artist" } })
      .png()
      .toBuffer();
    const bytes = await imaging.portraitPng(sideways, { crop: { x: 0, y: 0.5, width: 1, height: 0.5 } });
    const png = decode(bytes);
    expect([png.width, png.height, pixel(png, 0, 0), pixel(png, 39, 39)]).toEqual([40, 40, BLUE, BLUE]);
    expect(sideways.includes("private-artist")).toBe(true);
    expect(Buffer.from(bytes).includes("private-artist")).toBe(false);
  });

  test("covers a size exactly, even from a crop at the very edge", async () => {
    const crop = { x: 0, y: 1, width: 0, height: 1 };
    const size = { width: 20, height: 30 };
    const png = decode(await imaging.portraitPng(await halves().png().toBuffer(), { crop, size }));
    expect([png.width, png.height, pixel(png, 10, 10)]).toEqual([20, 30, RED]);
  });

  test("names the cause of a refusal", async () => {
    const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>');
    const whole = await halves().png().toBuffer();
    const bomb = Buffer.from(whole);
    bomb.writeUInt32BE(16000, 16);
    bomb.writeUInt32BE(16000, 20);
    await expect(imaging.portraitPng(svg)).rejects.toMatchObject({ code: "not_a_picture" });
    await expect(imaging.portraitPng(new Uint8Array())).rejects.toMatchObject({ code: "not_a_picture" });
    await expect(imaging.portraitPng(bomb)).rejects.toMatchObject({ code: "too_many_pixels" });
    await expect(imaging.portraitPng(whole.subarray(0, 90))).rejects.toMatchObject({
      code: "damaged_picture",
    });
  });
});

test("a thumbnail fits its edge and is never enlarged", async () => {
  const source = await halves().png().toBuffer();
  const widthAt = async (edge) => (await sharp(await imaging.thumbnail(source, { edge })).metadata()).width;
  expect([await widthAt(20), await widthAt(500)]).toEqual([20, 80]);
});

test("the palette holds the picture's own colours", async () => {
  const colours = await imaging.palette(await halves().png().toBuffer());
  expect(colours.slice(0, 2).sort()).toEqual(["#1e1edc", "#dc1e1e"]);
});

describe("drawCard", () => {
  const lightPixels = (png, top, bottom) =>
    png.data.subarray(top * 512 * 4, bottom * 512 * 4).filter((value, at) => at % 4 === 0 && value > 235)
      .length;

  test("letters the name in the signature colour", async () => {
    const png = decode(await imaging.drawCard({ name: "Zoë Жукова", color: "#0000ff" }));
    expect([png.width, png.height]).toEqual([512, 768]);
    expect(pixel(png, 60, 100)[2]).toBeGreaterThan(pixel(png, 60, 100)[0] + 60);
    expect(lightPixels(png, 570, 680)).toBeGreaterThan(500);
  });

  test.each(["桜井ゆき", "ليلى", "שרה כהן", "김민준", "张晓龙", "Wren🌙"])("letters %s", async (name) => {
    const png = decode(await imaging.drawCard({ name, color: "#0000ff" }));
    expect(lightPixels(png, 570, 680)).toBeGreaterThan(200);
    expect(lightPixels(png, 250, 375)).toBeGreaterThan(500);
  });

  test("gives names that the fonts lack an emblem each, and no empty boxes", async () => {
    const [one, other] = await Promise.all(
      ["\u{13460}", "🌙"].map((name) => imaging.drawCard({ name, color: "#0000ff" })),
    );
    expect(lightPixels(decode(one), 0, 768)).toBe(0);
    expect(Buffer.compare(one, other)).not.toBe(0);
  });

  test("treats markup as text, and a colour that it cannot read as none", async () => {
    const name = '"/><rect width="512"/>';
    const [odd, plain] = await Promise.all([
      imaging.drawCard({ name, color: name }),
      imaging.drawCard({ name }),
    ]);
    expect(Buffer.compare(odd, plain)).toBe(0);
  });
});
