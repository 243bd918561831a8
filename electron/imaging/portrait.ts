import { clamp, mean } from "es-toolkit";
import type { Sharp } from "sharp";
import type { Crop } from "../../shared/persona/persona.ts";
import { withPicture } from "./open-picture.ts";

export interface Size {
  width: number;
  height: number;
}

/** An upright PNG with no metadata. With `size`, it covers exactly that. */
export function portraitPng(
  bytes: Uint8Array,
  { crop, size }: { crop?: Crop; size?: Size } = {},
): Promise<Uint8Array> {
  return withPicture(bytes, async (picture) => {
    if (crop) await applyCrop(picture, crop);
    if (size) picture.resize({ ...size, fit: "cover" });
    return picture.png().toBuffer();
  });
}

/** The whole picture in a lossy format. JPEG has no transparency, so it gets a white ground. */
export function encodedAs(bytes: Uint8Array, format: "jpeg" | "webp"): Promise<Uint8Array> {
  return withPicture(bytes, (picture) => {
    if (format === "jpeg") picture.flatten({ background: "white" });
    return picture.toFormat(format, { quality: 92 }).toBuffer();
  });
}

/** A GIF or WebP with all its frames, in its own format and with no metadata. */
export function animatedPortrait(
  bytes: Uint8Array,
  { crop, size }: { crop?: Crop; size?: Size } = {},
): Promise<Uint8Array> {
  const work = async (picture: Sharp): Promise<Uint8Array> => {
    const { format } = await picture.metadata();
    if (crop) await applyCrop(picture, crop);
    if (size) picture.resize({ ...size, fit: "cover" });
    return (format === "gif" ? picture.gif() : picture.webp({ quality: 92 })).toBuffer();
  };
  return withPicture(bytes, work, { animated: true });
}

/** A WebP whose longest side is at most `edge`. */
export function thumbnail(
  bytes: Uint8Array,
  { edge, crop }: { edge: number; crop?: Crop },
): Promise<Uint8Array> {
  return withPicture(bytes, async (picture) => {
    if (crop) await applyCrop(picture, crop);
    return picture
      .resize(edge, edge, { fit: "inside", withoutEnlargement: true })
      .webp({ quality: 86, effort: 1 })
      .toBuffer();
  });
}

const GLIMPSE_EDGE = 48;
/** Out of 255. Saving a picture again stays under these; repainting an eye does not. */
const NOISE = { mean: 3, most: 32 };

const WHOLE: Crop = { x: 0, y: 0, width: 1, height: 1 };

/** The part of a crop that covers `shape`. */
function middleOf(crop: Crop, size: Size, shape: Size): Crop {
  const stretch = shape.width / shape.height / ((crop.width * size.width) / (crop.height * size.height));
  const [width, height] = [crop.width * Math.min(1, stretch), crop.height * Math.min(1, 1 / stretch)];
  return { x: crop.x + (crop.width - width) / 2, y: crop.y + (crop.height - height) / 2, width, height };
}

/** Whether `copy` is this picture as an app would hold it: cropped, cut to another shape, scaled or saved again. */
export async function isRefitOf(
  copy: Uint8Array,
  bytes: Uint8Array,
  { crop = WHOLE }: { crop?: Crop } = {},
): Promise<boolean> {
  const sizeOf = (source: Uint8Array): Promise<Size> =>
    withPicture(source, async (picture) => (await picture.metadata()).autoOrient);
  const glimpse = (source: Uint8Array, area: Crop): Promise<Buffer> =>
    withPicture(source, async (picture) => {
      await applyCrop(picture, area);
      const size = { width: GLIMPSE_EDGE, height: GLIMPSE_EDGE, fit: "fill" } as const;
      return picture.resize(size).flatten().toColourspace("srgb").raw().toBuffer();
    });
  const [shape, size] = await Promise.all([sizeOf(copy), sizeOf(bytes)]);
  const [theirs, ours] = await Promise.all([
    glimpse(copy, WHOLE),
    glimpse(bytes, middleOf(crop, size, shape)),
  ]);
  const gaps = Array.from(theirs, (value, index) => Math.abs(value - (ours[index] ?? 0)));
  return mean(gaps) <= NOISE.mean && Math.max(...gaps) <= NOISE.most;
}

async function applyCrop(picture: Sharp, crop: Crop): Promise<void> {
  const { autoOrient, pageHeight } = await picture.metadata();
  // An animation's height is that of all its frames, stacked.
  const [width, height] = [autoOrient.width, pageHeight ?? autoOrient.height];
  const left = Math.min(Math.round(crop.x * width), width - 1);
  const top = Math.min(Math.round(crop.y * height), height - 1);
  picture.extract({
    left,
    top,
    width: clamp(Math.round(crop.width * width), 1, width - left),
    height: clamp(Math.round(crop.height * height), 1, height - top),
  });
}
