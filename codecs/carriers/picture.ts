import { imageMeta } from "image-meta";
import { LIMITS, overLimit } from "../limits.ts";
import { asBuffer } from "./bytes.ts";

export interface PictureInfo {
  /** The format as people call it, such as `JPEG`. */
  kind: string;
  mime: string;
  /** As stored, before any EXIF rotation. */
  width: number;
  height: number;
  orientation: number;
}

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
    const { type = "", width, height, orientation = 1 } = imageMeta(bytes);
    const kind = KINDS[type];
    return kind && width && height
      ? { kind, mime: `image/${kind.toLowerCase()}`, width, height, orientation }
      : undefined;
  } catch {
    return undefined;
  }
}

export function checkPixels({ width, height }: PictureInfo): void {
  if (width * height <= LIMITS.pixels) return;
  throw overLimit(`The picture is ${width} × ${height}; the limit is ${LIMITS.pixels / 1e6} megapixels.`);
}

/** Takes a data URI or bare base64. */
export function fromBase64(text: string | undefined): Uint8Array | undefined {
  if (!text || /^(https?:|\/api\/)/i.test(text)) return undefined;
  return Buffer.from(text.slice(text.indexOf(",") + 1), "base64");
}

export function pngDataUri(png: Uint8Array): string {
  return `data:image/png;base64,${asBuffer(png).toString("base64")}`;
}
