import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { checkedPicture } from "../../codecs/carriers/picture.ts";
import { localImaging } from "../imaging/imaging.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { knownSpaceOf } from "./colour-profile.ts";
import { shrinkPhoto } from "./shrink-photo.ts";
import { phoneProfile, withProfile } from "./testing/colour-profiles.ts";
import { pixelsOf } from "./testing/read-sheet.ts";
import { Ffmpeg } from "./video/ffmpeg.ts";

const ADOBE_RGB = [0.60974, 0.31111, 0.01947, 0.20528, 0.62567, 0.06087, 0.14919, 0.06322, 0.74457];
const LEVELS = [0, 20, 90, 170, 255];
const COLOURS = LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.map((b) => [r, g, b])));

const patches = sharp(Buffer.from(COLOURS.flat()), { raw: { width: 25, height: 5, channels: 3 } })
  .resize(2400, 480, { kernel: "nearest" })
  .jpeg({ quality: 95 })
  .toBuffer();

async function coloursOf(picture: Uint8Array) {
  const { at, width, height } = await pixelsOf(sharp(picture));
  return COLOURS.flatMap((_, n) =>
    at((((n % 25) + 0.5) * width) / 25, ((Math.floor(n / 25) + 0.5) * height) / 5),
  );
}

async function sharpsProfile(name: string) {
  const picture = sharp({ create: { width: 1, height: 1, channels: 3, background: "red" } });
  return (await sharp(await picture.withIccProfile(name).png().toBuffer()).metadata()).icc;
}

test.each([
  ["a phone's Display P3", async () => phoneProfile(), false],
  ["Display P3 with a table for its curve", async () => phoneProfile({ hasTable: true }), false],
  ["Display P3 with its red moved into range", () => sharpsProfile("p3"), true],
  ["sRGB", () => sharpsProfile("srgb"), false],
  ["other primaries", async () => phoneProfile({ primaries: ADOBE_RGB }), true],
  ["another curve", async () => phoneProfile({ curve: [2.6, 1, 0, 0, 0] }), true],
])("a photo in %s has the colours that sharp reads in it", async (_name, profile, isLeftToSharp) => {
  const photo = withProfile(await patches, await profile());
  const path = join(scratchFolder(), "-100%d sure.jpg");
  writeFileSync(path, photo);
  const shrunk = await shrinkPhoto({ path, bytes: photo }, checkedPicture(photo), {
    ffmpeg: new Ffmpeg(),
    imaging: localImaging,
  });
  expect(Boolean((await sharp(shrunk).metadata()).icc)).toBe(isLeftToSharp);
  const [ours, expected] = [await coloursOf(shrunk), await coloursOf(photo)];
  expect(Math.max(...ours.map((level, index) => Math.abs(level - expected[index])))).toBeLessThanOrEqual(3);
});

test("a profile that is cut off anywhere, or has look-up tables, is not known", () => {
  const profile = phoneProfile();
  expect(knownSpaceOf(profile)).toBe("display-p3");
  for (let length = 0; length < profile.length; length++)
    expect(knownSpaceOf(profile.subarray(0, length))).toBeUndefined();
  profile.write("A2B0", profile.indexOf("wtpt"));
  expect(knownSpaceOf(profile)).toBeUndefined();
});
