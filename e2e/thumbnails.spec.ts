import { mean } from "es-toolkit";
import sharp from "sharp";
import { thumbnail } from "../electron/imaging/portrait.ts";
import { Library } from "../electron/library/library.ts";
import { assetPath } from "../electron/resources.ts";
import { thumbnailUrl } from "../shared/ipc/asset-urls.ts";
import { expect, test } from "./support/test.ts";

/** Out of 255. Two ways of scaling and compressing differ by about 3. */
const NOISE = 5;
const OPTIONS = { edge: 96, crop: { x: 0.1, y: 0.25, width: 0.8, height: 0.5 } };
const portrait = () => sharp(assetPath("samples", "sprig", "portrait.webp")).resize(400, 600);
const turned = () => portrait().withMetadata({ orientation: 6 });

test("the page draws the thumbnail that sharp would, and leaves to sharp what it cannot draw", async ({
  studio,
}) => {
  const { blobs } = await Library.open(studio.home);
  const fetchThumbnail = async (picture: Buffer): Promise<Buffer> => {
    const url = thumbnailUrl(await blobs.put(picture), OPTIONS);
    return Buffer.from(
      await studio.inMain(async ({ net }, url) => [...(await (await net.fetch(url)).bytes())], url),
    );
  };
  async function expectAsSharp(name: string, picture: Buffer): Promise<void> {
    const [ours, theirs] = await Promise.all(
      [await fetchThumbnail(picture), await thumbnail(picture, OPTIONS)].map((webp) =>
        sharp(webp).ensureAlpha().raw().toBuffer({ resolveWithObject: true }),
      ),
    );
    expect.soft(ours.info, name).toEqual(theirs.info);
    expect
      .soft(mean(Array.from(ours.data, (value, at) => Math.abs(value - theirs.data[at]))), name)
      .toBeLessThan(NOISE);
  }
  const isSharpRunning = () =>
    studio.inMain(({ app }) => app.getAppMetrics().some(({ name }) => name === "Persona Studio imaging"));

  const pictures = {
    "a half-transparent PNG": portrait().removeAlpha().ensureAlpha(0.5).png(),
    "a turned PNG": turned().png(),
    "a turned JPEG": turned().jpeg(),
    "a wide-gamut JPEG": portrait().withIccProfile("p3").jpeg(),
    "a WebP": portrait().webp(),
    "a GIF": portrait().gif({ effort: 1 }),
    "a turned AVIF": turned().avif({ effort: 0 }),
  };
  for (const [name, picture] of Object.entries(pictures)) await expectAsSharp(name, await picture.toBuffer());
  expect(await isSharpRunning()).toBe(false);

  await expectAsSharp("a turned WebP", await turned().webp().toBuffer());
  expect(await isSharpRunning()).toBe(true);
  const cutOff = (await portrait().png().toBuffer()).subarray(0, 200);
  expect(await fetchThumbnail(cutOff)).toHaveLength(0);
});
