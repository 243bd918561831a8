import { SHEET } from "../../shared/board.ts";
import { bestJpeg, type Encoded } from "./payload.ts";
import type { Size } from "./portrait.ts";

/** Lays out ten raw RGB or RGBA frames in reading order, with no gaps. */
export function contactSheet(frames: Uint8Array[], tile: Size & { channels: 3 | 4 }): Promise<Encoded> {
  const rowBytes = tile.width * tile.channels;
  const data = new Uint8Array(rowBytes * tile.height * SHEET.tiles);
  for (const [index, frame] of frames.entries()) {
    const top = Math.floor(index / SHEET.columns) * tile.height;
    for (let y = 0; y < tile.height; y++) {
      const at = ((top + y) * SHEET.columns + (index % SHEET.columns)) * rowBytes;
      data.set(frame.subarray(y * rowBytes, (y + 1) * rowBytes), at);
    }
  }
  const size = { width: tile.width * SHEET.columns, height: tile.height * SHEET.rows };
  return bestJpeg({ data, ...size, channels: tile.channels }, SHEET);
}
