import { open } from "node:fs/promises";
import { LIMITS } from "../../../codecs/limits.ts";
import { BOARD_LIMITS, formatTimestamp, SHEET } from "../../../shared/board.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import type { Processed, Tools } from "../processed.ts";
import { type Decoding, decodePass } from "./decode-pass.ts";
import { type Ffmpeg, LANES } from "./ffmpeg.ts";
import { renderingOf } from "./picture-filters.ts";
import { type Clip, type Packet, probeClip } from "./probe.ts";
import { type Pass, planPasses, sampleClip } from "./sampling.ts";

export async function clipSheet(path: string, { ffmpeg, imaging, signal }: Tools): Promise<Processed> {
  const clip = await openClip(ffmpeg, path, signal);
  const { duration, frames, timestamps } = sampleClip(clip);
  if (Math.round(duration) > BOARD_LIMITS.videoSeconds) {
    throw new StudioError("video_too_long", "This clip is too long: the limit is ten minutes.");
  }

  const rendering = renderingOf(clip.stream, BOARD_LIMITS.tileEdge);
  const tiles = await decodeTiles(planPasses(clip.packets, frames), { ffmpeg, clip, rendering, signal });
  const { width, height, channels } = rendering;
  const sheet = await imaging.contactSheet(
    frames.flatMap((frame) => tiles.get(frame) ?? []),
    { width, height, channels },
  );
  const reason = `This clip is cut off. The sheet covers what is left, up to ${formatTimestamp(duration)}.`;
  return { ...sheet, timestamps, duration, ...(clip.isCutOff && { code: "video_cut_off", reason }) };
}

/** The frame behind one tile of a sheet, as a PNG at the clip's own resolution. */
export async function clipFrame(path: string, tile: number, ffmpeg: Ffmpeg): Promise<Uint8Array> {
  const clip = await openClip(ffmpeg, path);
  const [pass] = planPasses(clip.packets, sampleClip(clip).frames.slice(tile, tile + 1));
  if (!pass) throw new RangeError(`A sheet has ${SHEET.tiles} tiles.`);
  return decodePass(pass, {
    ffmpeg,
    clip,
    rendering: renderingOf(clip.stream),
    encoder: "png",
    threads: LANES,
  });
}

async function openClip(ffmpeg: Ffmpeg, path: string, signal?: AbortSignal): Promise<Clip> {
  if (await isPlaylist(path)) {
    throw new StudioError("playlist", "This is a playlist that points at other files, not a video.");
  }
  const clip = await probeClip(ffmpeg, path, signal);
  const { width, height } = renderingOf(clip.stream);
  if (Math.max(width * height, clip.stream.width * clip.stream.height) > LIMITS.pixels) {
    throw new StudioError(
      "too_many_pixels",
      `This clip's frames have too many pixels: ${width} × ${height}.`,
    );
  }
  return clip;
}

/** ffprobe refuses these as well, but cannot say what they are. */
async function isPlaylist(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read({ buffer: Buffer.alloc(32) }).finally(() => file.close());
  return /^\s*(#EXTM3U|ffconcat|\[playlist\])/i.test(buffer.toString());
}

async function decodeTiles(
  passes: Pass[],
  decoding: Omit<Decoding, "encoder" | "threads">,
): Promise<Map<Packet, Uint8Array>> {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(decoding.signal ? [decoding.signal] : [])]);
  // Separate processes share cores better than one decoder's threads do; a lone pass gets them all.
  const threads = passes.length < LANES ? LANES + 1 : 1;
  const tiles = new Map<Packet, Uint8Array>();
  // Longest first, so that no core is left waiting on one straggler.
  const queue = passes.toSorted((a, b) => b.to - b.from - (a.to - a.from));

  async function work(): Promise<void> {
    for (let pass = queue.shift(); pass; pass = queue.shift()) {
      const pixels = await decodePass(pass, { ...decoding, encoder: "rawvideo", threads, signal });
      const size = pixels.length / pass.frames.length;
      for (const [index, frame] of pass.frames.entries()) {
        tiles.set(frame, new Uint8Array(pixels.subarray(index * size, (index + 1) * size)));
      }
    }
  }
  await Promise.all(Array.from({ length: LANES + 1 }, work)).finally(() => failed.abort());
  return tiles;
}
