import type { BoardImage, Remark } from "../../shared/board/board.ts";
import type { Imaging } from "../imaging/imaging.ts";
import type { Ffmpeg } from "./video/ffmpeg.ts";

/** What one source turns into, before it has a place in the cache. */
export type Processed = Omit<BoardImage, "path" | "encodedBytes"> & Partial<Remark> & { bytes: Uint8Array };

export interface Tools {
  imaging: Imaging;
  ffmpeg: Ffmpeg;
  signal?: AbortSignal;
}
