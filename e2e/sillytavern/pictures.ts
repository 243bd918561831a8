import { expect } from "@playwright/test";
import sharp from "sharp";

/** How far the picture on a persona's card is from a file: the mean difference, out of 255. */
export async function pictureDistance(card, file: string | Uint8Array) {
  const image = card.locator("img").first();
  await expect(image).not.toHaveJSProperty("naturalWidth", 0);
  const shown = await image.evaluate((element) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 144 });
    canvas.getContext("2d").drawImage(element, 0, 0, 96, 144);
    return canvas.toDataURL().split(",")[1];
  });
  const small = (input) => sharp(input).resize(16, 24).removeAlpha().raw().toBuffer();
  const [ours, theirs] = [await small(file), await small(Buffer.from(shown, "base64"))];
  return ours.reduce((sum, value, index) => sum + Math.abs(value - theirs[index]), 0) / ours.length;
}
