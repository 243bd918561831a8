import { SHEET } from "../../shared/board/board.ts";
import type { Pixels } from "./jpeg-quality.ts";

/** In reading order, with no gaps. */
export function layOutSheet(tiles: Uint8Array[], { width, height, channels }: Omit<Pixels, "data">): Pixels {
  const rowBytes = width * channels;
  const data = new Uint8Array(rowBytes * height * SHEET.tiles);
  for (const [index, tile] of tiles.entries()) {
    const top = Math.floor(index / SHEET.columns) * height;
    for (let y = 0; y < height; y++) {
      const at = ((top + y) * SHEET.columns + (index % SHEET.columns)) * rowBytes;
      data.set(tile.subarray(y * rowBytes, (y + 1) * rowBytes), at);
    }
  }
  return { data, width: width * SHEET.columns, height: height * SHEET.rows, channels };
}
