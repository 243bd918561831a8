import { imageMeta } from "image-meta";
import { StudioError } from "../../shared/studio-error.ts";
import { LIMITS } from "../common/limits.ts";
import { asBuffer } from "./bytes.ts";

export interface PictureInfo {
  /** The format as people call it, such as `JPEG`. */
  kind: string;
  mime: string;
  /** As stored, before any EXIF rotation. */
  width: number;
  height: number;
  orientation: number;
  animated: boolean;
}

// No SVG: it is a program of sorts, and may name other files.
const KINDS: Readonly<Record<string, string>> = {
  png: "PNG",
  jpg: "JPEG",
  webp: "WebP",
  gif: "GIF",
  avif: "AVIF",
};

/** From the bytes, since apps save any picture under any extension. Undefined for anything else. */
export function pictureInfo(bytes: Uint8Array): PictureInfo | undefined {
  try {
    const { type = "", width, height, orientation = 1, animated = false } = imageMeta(bytes);
    const kind = KINDS[type];
    return kind && width && height
      ? { kind, mime: `image/${kind.toLowerCase()}`, width, height, orientation, animated }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Refuses what is no picture, and a pixel bomb, before anything is decoded. */
export function checkedPicture(bytes: Uint8Array): PictureInfo {
  const info = pictureInfo(bytes);
  if (!info) throw new StudioError("not_a_picture", "This is not a PNG, JPEG, WebP, GIF or AVIF picture.");
  if (info.width * info.height > LIMITS.pixels) {
    throw new StudioError(
      "too_many_pixels",
      `This picture has too many pixels: it is ${info.width} × ${info.height}, and the limit is ${LIMITS.pixels / 1e6} megapixels.`,
    );
  }
  return info;
}

/** Takes a data URI or bare base64. */
export function fromBase64(text: string | undefined): Uint8Array | undefined {
  if (!text || /^(https?:|\/api\/)/i.test(text)) return undefined;
  return Buffer.from(text.slice(text.indexOf(",") + 1), "base64");
}

/** The media types that can hold an animation. */
export const ANIMATIONS = ["image/gif", "image/webp", "image/png"];

export function dataUri(picture: Uint8Array): string {
  return `data:${checkedPicture(picture).mime};base64,${asBuffer(picture).toString("base64")}`;
}
