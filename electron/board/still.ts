import { readFile } from "node:fs/promises";
import { attemptAsync } from "es-toolkit";
import { checkedPicture, type PictureInfo, pictureInfo } from "../../codecs/carriers/picture.ts";
import { BOARD_LIMITS } from "../../shared/board/board.ts";
import type { Processed, Tools } from "./processed.ts";
import { notAPicture } from "./wrong-content.ts";

const EDGE = BOARD_LIMITS.stillEdge;
/** A quarter of a 12 MP photo falls just short of the edge, and decodes far faster than a half. */
const NEAR_EDGE = EDGE * 0.97;
const FRAME_MARKERS = [0xffc0, 0xffc1, 0xffc2];
const ANIMATED = { code: "animated", reason: "This picture is animated; only its first frame is used." };

export async function processStill(path: string, tools: Tools): Promise<Processed> {
  const bytes = await readFile(path);
  if (!pictureInfo(bytes)) throw notAPicture(bytes);
  const header = checkedPicture(bytes);
  const mayMove = header.kind === "GIF" || (header.kind === "WebP" && header.animated);
  const sheet = mayMove ? await tools.imaging.animationSheet(bytes) : undefined;
  if (sheet) return sheet;
  const lossy = header.kind === "JPEG";
  const shrunk = lossy ? await shrinkPhoto(bytes, header, tools) : undefined;
  tools.signal?.throwIfAborted();
  const still = await (shrunk
    ? tools.imaging.shrunkPhoto(shrunk)
    : tools.imaging.boardStill(bytes, { lossy }));
  return { ...still, timestamps: null, duration: null, ...(header.animated && !mayMove && ANIMATED) };
}

/**
 * ffmpeg decodes a large JPEG several times faster than WebAssembly sharp. Its PNG is upright and keeps the
 * colour profile. On the least complaint the original goes to sharp, which has the last word.
 */
async function shrinkPhoto(
  bytes: Buffer,
  { width, height }: PictureInfo,
  { ffmpeg, signal }: Tools,
): Promise<Uint8Array | undefined> {
  const halvings = Math.min(3, Math.floor(Math.log2(Math.max(width, height) / NEAR_EDGE)));
  if (halvings < 1 || !ffmpeg.isBundled || !hasThreeChannels(bytes)) return undefined;
  const scale = `scale=${EDGE}:${EDGE}:force_original_aspect_ratio=decrease:flags=lanczos+accurate_rnd+full_chroma_int`;
  const [, output] = await attemptAsync(() =>
    ffmpeg.run(
      "ffmpeg",
      [
        ...["-nofind_stream_info", "-threads", "1", "-lowres", String(halvings), "-err_detect", "explode"],
        ...["-f", "image2pipe", "-frame_size", String(bytes.length), "-c:v", "mjpeg", "-i", "pipe:0"],
        ...["-map", "0:v", "-filter_threads", "1", "-vf", scale, "-pix_fmt", "rgb24", "-frames:v", "1"],
        ...["-c:v", "png", "-compression_level", "0", "-threads", "1", "-f", "image2pipe", "pipe:1"],
      ],
      { signal, stdin: bytes, maxBytes: EDGE * EDGE * 4 },
    ),
  );
  return output?.succeeded && !output.log && output.stdout.length > 0 ? output.stdout : undefined;
}

/** Reads the frame header. ffmpeg would turn CMYK and grey into RGB with no regard for their profiles. */
function hasThreeChannels(jpeg: Buffer): boolean {
  for (let at = 2; at + 9 < jpeg.length; at += 2 + jpeg.readUInt16BE(at + 2)) {
    if (FRAME_MARKERS.includes(jpeg.readUInt16BE(at))) return jpeg[at + 9] === 3;
  }
  return false;
}
