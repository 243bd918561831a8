import { readFile } from "node:fs/promises";
import { attemptAsync } from "es-toolkit";
import { checkedPicture, type PictureInfo } from "../../codecs/carriers/picture.ts";
import { BOARD_LIMITS } from "../../shared/board.ts";
import type { Processed, Tools } from "./processed.ts";

const EDGE = BOARD_LIMITS.stillEdge;
const ANIMATED = { code: "animated", reason: "This picture is animated; only its first frame is used." };

export async function processStill(path: string, tools: Tools): Promise<Processed> {
  const bytes = await readFile(path);
  const header = checkedPicture(bytes);
  const lossy = header.kind === "JPEG";
  const shrunk = lossy ? await shrinkPhoto(bytes, header, tools) : undefined;
  tools.signal?.throwIfAborted();
  const still = await tools.imaging.boardStill(shrunk ?? bytes, { lossy });
  return { ...still, timestamps: null, duration: null, ...(header.animated && ANIMATED) };
}

/**
 * ffmpeg decodes a large JPEG several times faster than WebAssembly sharp. Its PNG is upright and keeps the
 * colour profile. On the least complaint the original goes to sharp, which has the last word.
 */
async function shrinkPhoto(
  bytes: Uint8Array,
  { width, height }: PictureInfo,
  { ffmpeg, signal }: Tools,
): Promise<Uint8Array | undefined> {
  const halvings = Math.min(3, Math.floor(Math.log2(Math.max(width, height) / EDGE)));
  if (halvings < 1 || !ffmpeg.isBundled) return undefined;
  const scale = `scale=${EDGE}:${EDGE}:force_original_aspect_ratio=decrease:flags=lanczos+accurate_rnd+full_chroma_int`;
  const [, output] = await attemptAsync(() =>
    ffmpeg.run(
      "ffmpeg",
      [
        ...["-nofind_stream_info", "-threads", "1", "-lowres", String(halvings), "-err_detect", "explode"],
        ...["-f", "image2pipe", "-frame_size", String(bytes.length), "-c:v", "mjpeg", "-i", "pipe:0"],
        ...["-filter_threads", "1", "-vf", scale, "-pix_fmt", "rgb24", "-frames:v", "1"],
        ...["-c:v", "png", "-compression_level", "0", "-threads", "1", "-f", "image2pipe", "pipe:1"],
      ],
      { signal, stdin: bytes, maxBytes: EDGE * EDGE * 4 },
    ),
  );
  return output?.succeeded && !output.log && output.stdout.length > 0 ? output.stdout : undefined;
}
