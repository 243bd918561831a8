import { BOARD_LIMITS } from "../../shared/board/board.ts";
import type { Encoded, Pixels } from "./jpeg-quality.ts";
import { withPicture } from "./open-picture.ts";
import { BACKDROP, bestJpeg, fromPixels, pngIfItFits, toPixels } from "./payload.ts";

const REFERENCE_EDGE = 2048;
const PIXEL_ART = { edge: 256, colours: 128 };

/** A still as a model gets it: upright, in sRGB, with no metadata, within the edge and payload limits. */
export function boardStill(bytes: Uint8Array, { lossy }: { lossy: boolean }): Promise<Encoded> {
  return withPicture(bytes, async (picture) => {
    const edge = BOARD_LIMITS.stillEdge;
    const pixels = await toPixels(picture.resize(edge, edge, { fit: "inside", withoutEnlargement: true }));
    if (lossy) return bestJpeg(pixels);

    const crisp = isPixelArt(pixels) ? await enlargeCrisply(pixels) : undefined;
    if (crisp) return crisp;
    if (hasClearAreas(pixels)) {
      const png = (await pngIfItFits(fromPixels(pixels))) ?? (await pngIfItFits(fromPixels(pixels), true));
      return png ?? bestJpeg(pixels);
    }
    return (await pngIfItFits(fromPixels(pixels))) ?? bestJpeg(pixels);
  });
}

/** For the PNG that our own ffmpeg made of a large photo: opaque, upright and within the edge. */
export function shrunkPhoto(png: Uint8Array): Promise<Encoded> {
  return boardStill(png, { lossy: true });
}

/** A reference for an image model, which has room for far more detail than a chat does. */
export function referenceJpeg(bytes: Uint8Array): Promise<Uint8Array> {
  return withPicture(bytes, (picture) =>
    picture
      .resize(REFERENCE_EDGE, REFERENCE_EDGE, { fit: "inside", withoutEnlargement: true })
      .flatten({ background: BACKDROP })
      .jpeg({ quality: 90 })
      .toBuffer(),
  );
}

function hasClearAreas({ data, channels }: Pixels): boolean {
  return channels === 4 && data.some((value, at) => at % 4 === 3 && value < 255);
}

function isPixelArt({ data, width, height, channels }: Pixels): boolean {
  if (Math.max(width, height) > PIXEL_ART.edge) return false;
  const colours = new Set<string>();
  for (let at = 0; at < data.length && colours.size <= PIXEL_ART.colours; at += channels) {
    colours.add(data.subarray(at, at + channels).join());
  }
  return colours.size > 1 && colours.size <= PIXEL_ART.colours;
}

/** Models blur a tiny picture when they scale it up themselves. */
async function enlargeCrisply(pixels: Pixels): Promise<Encoded | undefined> {
  const factor = Math.floor(BOARD_LIMITS.stillEdge / Math.max(pixels.width, pixels.height));
  return pngIfItFits(fromPixels(pixels).resize({ width: pixels.width * factor, kernel: "nearest" }));
}
