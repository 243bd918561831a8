import { attempt } from "es-toolkit";
import { imageMeta } from "image-meta";
import { StudioError } from "../../shared/studio-error.ts";

export const MAX_PIXELS = 64_000_000;

export interface PictureHeader {
  type: string;
  /** As stored, before any EXIF rotation. */
  width: number;
  height: number;
  animated: boolean;
}

// No SVG: it is a program of sorts, and may name other files.
const RASTER_TYPES = ["png", "jpg", "webp", "gif", "avif"];

/** Tells a picture by its bytes, never its name, and refuses a pixel bomb before anything is decoded. */
export function readPictureHeader(bytes: Uint8Array): PictureHeader {
  const [, meta] = attempt(() => imageMeta(bytes));
  const { type = "", width, height, animated = false } = meta ?? {};
  if (!RASTER_TYPES.includes(type) || !width || !height) {
    throw new StudioError("not_a_picture", "This is not a PNG, JPEG, WebP, GIF or AVIF picture.");
  }
  if (width * height > MAX_PIXELS) {
    throw new StudioError(
      "too_many_pixels",
      `This picture has too many pixels: ${width} × ${height}, where the limit is ${MAX_PIXELS / 1e6} megapixels.`,
    );
  }
  return { type, width, height, animated };
}
