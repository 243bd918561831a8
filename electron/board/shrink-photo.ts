import { attemptAsync } from "es-toolkit";
import type { PictureInfo } from "../../codecs/carriers/picture.ts";
import { joinPng, splitPng } from "../../codecs/carriers/png-chunks.ts";
import { BOARD_LIMITS } from "../../shared/board/board.ts";
import { type KnownSpace, knownSpaceOf } from "./colour-profile.ts";
import type { Tools } from "./processed.ts";

const EDGE = BOARD_LIMITS.stillEdge;
/** A quarter of a 12 MP photo falls just short of the edge, and decodes far faster than a half. */
const NEAR_EDGE = EDGE * 0.97;
const MARKER = { frames: [0xffc0, 0xffc1, 0xffc2], scan: 0xffda, app2: 0xffe2 };
const ICC_LABEL = "ICC_PROFILE\0";
const SCALE = `scale=${EDGE}:${EDGE}:force_original_aspect_ratio=decrease:flags=lanczos+accurate_rnd+full_chroma_int`;
const TO_SRGB: Record<KnownSpace, string[]> = {
  srgb: [],
  "display-p3": [
    "format=gbrp",
    "zscale=pin=smpte432:p=bt709:tin=iec61966-2-1:t=iec61966-2-1:min=gbr:m=gbr:rin=full:r=full",
    "format=gbrp",
  ],
};

interface Segment {
  marker: number;
  data: Buffer;
}

function headerOf(jpeg: Buffer): Segment[] {
  const segments: Segment[] = [];
  for (let at = 2; at + 4 < jpeg.length && jpeg.readUInt16BE(at) !== MARKER.scan; ) {
    const end = at + 2 + jpeg.readUInt16BE(at + 2);
    segments.push({ marker: jpeg.readUInt16BE(at), data: jpeg.subarray(at + 4, end) });
    at = end;
  }
  return segments;
}

/** ffmpeg would turn CMYK and grey into RGB with no regard for their profiles. */
const hasThreeChannels = (header: Segment[]): boolean =>
  header.find(({ marker }) => MARKER.frames.includes(marker))?.data[5] === 3;

function knownSpaceIn(header: Segment[]): KnownSpace | undefined {
  const [only, ...more] = header.filter(
    ({ marker, data }) =>
      marker === MARKER.app2 && data.toString("latin1", 0, ICC_LABEL.length) === ICC_LABEL,
  );
  // The label is followed by the part's number and the number of parts.
  return only && !more.length ? knownSpaceOf(only.data.subarray(ICC_LABEL.length + 2)) : undefined;
}

function pixelsAlone(png: Uint8Array): Uint8Array {
  const { chunks, trailer } = splitPng(png);
  return joinPng({ chunks: chunks.filter(({ type }) => ["IHDR", "IDAT", "IEND"].includes(type)), trailer });
}

/**
 * ffmpeg decodes a large JPEG several times faster than WebAssembly sharp, though no faster than native sharp.
 * Its PNG is upright, and is in sRGB or keeps the colour profile. On the least complaint the original goes to
 * sharp, which has the last word.
 */
export async function shrinkPhoto(
  { path, bytes }: { path: string; bytes: Buffer },
  { width, height }: PictureInfo,
  { ffmpeg, signal }: Tools,
): Promise<Uint8Array | undefined> {
  const halvings = Math.min(3, Math.floor(Math.log2(Math.max(width, height) / NEAR_EDGE)));
  if (halvings < 1 || !ffmpeg.isBundled) return undefined;
  const header = headerOf(bytes);
  if (!hasThreeChannels(header)) return undefined;
  const space = knownSpaceIn(header);
  const filters = [SCALE, ...(space ? TO_SRGB[space] : [])].join();
  const [, output] = await attemptAsync(() =>
    ffmpeg.run(
      "ffmpeg",
      [
        ...[
          "-nostdin",
          "-nofind_stream_info",
          "-threads",
          "1",
          "-lowres",
          String(halvings),
          "-err_detect",
          "explode",
        ],
        ...["-f", "image2pipe", "-frame_size", String(bytes.length), "-c:v", "mjpeg"],
        // From the file: a pipe would stall whenever this process compresses another photo.
        ...["-protocol_whitelist", "file", "-i", `file:${path}`],
        ...["-map", "0:v", "-filter_threads", "1", "-vf", filters, "-pix_fmt", "rgb24", "-frames:v", "1"],
        ...["-c:v", "png", "-compression_level", "0", "-threads", "1", "-f", "image2pipe", "pipe:1"],
      ],
      { signal, maxBytes: EDGE * EDGE * 4 },
    ),
  );
  if (!output?.succeeded || output.log || !output.stdout.length) return undefined;
  return space ? pixelsAlone(output.stdout) : output.stdout;
}
