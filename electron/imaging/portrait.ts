import { clamp } from "es-toolkit";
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
