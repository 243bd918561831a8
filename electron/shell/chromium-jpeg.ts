/**
 * Starting WebAssembly sharp takes longer than Chromium needs to compress a whole board. Chromium gets only
 * opaque sRGB pixels that our own ffmpeg decoded; a user's file is never parsed in this process.
 */
import { setImmediate } from "node:timers/promises";
import { type NativeImage, nativeImage } from "electron";
import { asBuffer } from "../../codecs/carriers/bytes.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { BYTE_BUDGET, type Encoded, type Pixels, searchQuality } from "../imaging/jpeg-quality.ts";

/** Whatever needs a backdrop, a colour conversion or shrinking still goes to `sharp`. */
export function chromiumJpeg(sharp: Imaging): Pick<Imaging, "bestJpeg" | "shrunkPhoto"> {
  return {
    async bestJpeg(pixels, grid) {
      const jpeg = pixels.channels === 3 ? await jpegIfItFits(fromRgb(pixels)) : undefined;
      return jpeg ?? sharp.bestJpeg(pixels, grid);
    },
    async shrunkPhoto(bytes) {
      const png = asBuffer(bytes);
      const hasProfile = png.subarray(0, png.indexOf("IDAT")).includes("iCCP");
      const jpeg = hasProfile ? undefined : await jpegIfItFits(nativeImage.createFromBuffer(png));
      return jpeg ?? sharp.shrunkPhoto(bytes);
    },
  };
}

async function jpegIfItFits(image: NativeImage): Promise<Encoded | undefined> {
  if (image.isEmpty()) return undefined;
  const bytes = await searchQuality(async (quality) => {
    // Each try blocks for a few milliseconds, and key presses pass through this process.
    await setImmediate();
    return image.toJPEG(quality);
  });
  return bytes.length <= BYTE_BUDGET ? { bytes, mime: "image/jpeg", ...image.getSize() } : undefined;
}

function fromRgb({ data, width, height }: Pixels): NativeImage {
  const bgra = Buffer.alloc(width * height * 4, 255);
  for (let from = 0, to = 0; from < data.length; from += 3, to += 4) {
    bgra[to] = data[from + 2] ?? 0;
    bgra[to + 1] = data[from + 1] ?? 0;
    bgra[to + 2] = data[from] ?? 0;
  }
  return nativeImage.createFromBitmap(bgra, { width, height });
}
