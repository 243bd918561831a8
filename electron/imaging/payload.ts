/** Compresses pixels as gently as a model's payload limit allows. */
import { clamp } from "es-toolkit";
import sharp, { type Sharp } from "sharp";
import { BOARD_LIMITS, type BoardImage } from "../../shared/board.ts";

export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

export type Encoded = Pick<BoardImage, "mime" | "width" | "height"> & { bytes: Uint8Array };

const BYTE_BUDGET = (BOARD_LIMITS.imagePayload / 4) * 3;
const QUALITY = { least: 30, first: 75, most: 95 };
/** How much the logarithm of a JPEG's size typically grows with each step of quality. */
const TYPICAL_SLOPE = 0.022;
// On black, JPEG's default, dark outlines would vanish; on white, light ones.
export const BACKDROP = "#808080";

export function fromPixels({ data, ...raw }: Pixels): Sharp {
  return sharp(data, { raw });
}

export async function toPixels(picture: Sharp): Promise<Pixels> {
  const { data, info } = await picture.toColourspace("srgb").raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: info.channels };
}

export async function pngIfItFits(picture: Sharp, palette = false): Promise<Encoded | undefined> {
  const { data, info } = await picture
    .png(palette ? { palette, effort: 2 } : { adaptiveFiltering: true })
    .toBuffer({ resolveWithObject: true });
  if (data.length > BYTE_BUDGET) return undefined;
  return { bytes: data, mime: "image/png", width: info.width, height: info.height };
}

/** Shrinks the picture when no decent quality fits, and then keeps the cells of `grid` whole. */
export async function bestJpeg(pixels: Pixels, grid = { columns: 1, rows: 1 }): Promise<Encoded> {
  const bytes = await searchQuality(pixels);
  const { width, height } = pixels;
  if (bytes.length <= BYTE_BUDGET) return { bytes, mime: "image/jpeg", width, height };

  const scale = Math.min(0.92, Math.sqrt(BYTE_BUDGET / bytes.length));
  const shrink = (length: number, cells: number): number =>
    Math.max(1, Math.floor((length * scale) / cells)) * cells;
  const smaller = fromPixels(pixels).resize(shrink(width, grid.columns), shrink(height, grid.rows), {
    fit: "fill",
  });
  return bestJpeg(await toPixels(smaller), grid);
}

/** Interpolates towards a full budget, which takes two or three tries. Too large only when the least quality is. */
async function searchQuality(pixels: Pixels): Promise<Uint8Array> {
  let [low, high] = [QUALITY.least, QUALITY.most];
  let quality = QUALITY.first;
  let previous: { quality: number; size: number } | undefined;
  let best: Uint8Array | undefined;
  for (;;) {
    const bytes = await fromPixels(pixels).flatten({ background: BACKDROP }).jpeg({ quality }).toBuffer();
    const size = bytes.length;
    if (size <= BYTE_BUDGET) [best, low] = [bytes, quality + 1];
    else high = quality - 1;
    if (low > high || (best && best.length > BYTE_BUDGET * 0.92)) return best ?? bytes;

    const measured = previous && Math.log(size / previous.size) / (quality - previous.quality);
    const slope = measured && measured > 0 ? measured : TYPICAL_SLOPE;
    previous = { quality, size };
    quality = clamp(Math.round(quality + Math.log((BYTE_BUDGET * 0.97) / size) / slope), low, high);
  }
}
