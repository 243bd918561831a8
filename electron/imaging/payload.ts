/** Compresses pixels as gently as a model's payload limit allows. */
import sharp, { type Sharp } from "sharp";
import { BYTE_BUDGET, type Encoded, type Pixels, searchQuality } from "./jpeg-quality.ts";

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
  const bytes = await searchQuality((quality) =>
    fromPixels(pixels).flatten({ background: BACKDROP }).jpeg({ quality }).toBuffer(),
  );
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
