/** An animated GIF or WebP, sampled as a clip is. */
import { range, sum } from "es-toolkit";
import { BOARD_LIMITS, SHEET } from "../../shared/board/board.ts";
import type { Encoded, Pixels } from "./jpeg-quality.ts";
import { layOutSheet } from "./lay-out-sheet.ts";
import { withPicture } from "./open-picture.ts";
import { bestJpeg, toPixels } from "./payload.ts";

interface Timing {
  /** In seconds. */
  timestamps: number[];
  duration: number;
}

/** Browsers show a frame of 10 ms or less for 100 ms, and animations are made to suit them. */
const asPlayed = (delay = 0): number => (delay <= 10 ? 100 : delay);

/** The frame on screen at the centre of each tenth. Undefined for a single frame. */
async function sample(bytes: Uint8Array): Promise<(Timing & { frames: number[] }) | undefined> {
  const { pages = 1, delay = [] } = await withPicture(bytes, (picture) => picture.metadata());
  if (pages < 2) return undefined;
  const delays = range(pages).map((page) => asPlayed(delay[page]));
  const total = sum(delays);
  const starts = [0];
  for (const each of delays) starts.push((starts.at(-1) ?? 0) + each);
  const frames = range(SHEET.tiles).map((tile) =>
    starts.findLastIndex((start) => start <= (total * (2 * tile + 1)) / (2 * SHEET.tiles)),
  );
  return { frames, timestamps: frames.map((frame) => (starts[frame] ?? 0) / 1000), duration: total / 1000 };
}

export async function animationSheet(bytes: Uint8Array): Promise<(Encoded & Timing) | undefined> {
  const sampled = await sample(bytes);
  if (!sampled) return undefined;
  const { frames, ...timing } = sampled;
  const edge = BOARD_LIMITS.tileEdge;
  const tiles: Pixels[] = [];
  for (const [index, page] of frames.entries()) {
    const repeat = frames[index - 1] === page ? tiles.at(-1) : undefined;
    tiles.push(
      repeat ??
        (await withPicture(
          bytes,
          (picture) =>
            toPixels(picture.resize(edge, edge, { fit: "inside", withoutEnlargement: true }).ensureAlpha()),
          { page },
        )),
    );
  }
  const sheet = layOutSheet(
    tiles.map(({ data }) => data),
    tiles[0] as Pixels,
  );
  return { ...(await bestJpeg(sheet, SHEET)), ...timing };
}

/** The frame behind one tile of the sheet, as a PNG at its own resolution. */
export async function animationFrame(bytes: Uint8Array, tile: number): Promise<Uint8Array> {
  const page = (await sample(bytes))?.frames[tile];
  return withPicture(bytes, (picture) => picture.png().toBuffer(), { page });
}
