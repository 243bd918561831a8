/** The search for the best JPEG that fits a model's payload limit, with any encoder. */
import { clamp } from "es-toolkit";
import { BOARD_LIMITS, type BoardImage } from "../../shared/board/board.ts";

export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

export type Encoded = Pick<BoardImage, "mime" | "width" | "height"> & { bytes: Uint8Array };

export const BYTE_BUDGET = (BOARD_LIMITS.imagePayload / 4) * 3;
const QUALITY = { least: 30, first: 75, most: 95 };
/** How much the logarithm of a JPEG's size typically grows with each step of quality. */
const TYPICAL_SLOPE = 0.022;

/** Interpolates towards a full budget, which takes two or three tries. Too large only when the least quality is. */
export async function searchQuality(encode: (quality: number) => Promise<Uint8Array>): Promise<Uint8Array> {
  let [low, high] = [QUALITY.least, QUALITY.most];
  let quality = QUALITY.first;
  let previous: { quality: number; size: number } | undefined;
  let best: Uint8Array | undefined;
  for (;;) {
    const bytes = await encode(quality);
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
