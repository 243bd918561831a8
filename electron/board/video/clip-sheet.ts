import { compact, sortBy } from "es-toolkit";
import { LIMITS } from "../../../codecs/common/limits.ts";
import { BOARD_LIMITS, formatTimestamp, SHEET } from "../../../shared/board/board.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { layOutSheet } from "../../imaging/lay-out-sheet.ts";
import type { Processed, Tools } from "../processed.ts";
import { type Decoding, decodeRun } from "./decode-run.ts";
import { type Ffmpeg, LANES } from "./ffmpeg.ts";
import { joinPasses } from "./h264-shortcuts.ts";
import { renderingOf } from "./picture-filters.ts";
import { type Clip, type Packet, probeClip } from "./probe.ts";
import { type Pass, planPasses, sampleClip, workOf } from "./sampling.ts";

export async function clipSheet(path: string, { ffmpeg, imaging, signal }: Tools): Promise<Processed> {
  const clip = await openClip(ffmpeg, path, signal);
  const { duration, frames, timestamps } = sampleClip(clip);
  if (Math.round(duration) > BOARD_LIMITS.videoSeconds) {
    throw new StudioError("video_too_long", "This clip is too long: the limit is ten minutes.");
  }

  const rendering = renderingOf(clip.stream, BOARD_LIMITS.tileEdge);
  const tiles = await decodeTiles(planPasses(clip.packets, frames), { ffmpeg, clip, rendering, signal });
  const inOrder = frames.flatMap((frame) => tiles.get(frame) ?? []);
  const sheet = await imaging.bestJpeg(layOutSheet(inOrder, rendering), SHEET);
  const reason = `This clip is cut off. The sheet covers what is left, up to ${formatTimestamp(duration)}.`;
  return { ...sheet, timestamps, duration, ...(clip.isCutOff && { code: "video_cut_off", reason }) };
}

/** The frame behind one tile of a sheet, as a PNG at the clip's own resolution. */
export async function clipFrame(path: string, tile: number, ffmpeg: Ffmpeg): Promise<Uint8Array> {
  const clip = await openClip(ffmpeg, path);
  const [pass] = planPasses(clip.packets, sampleClip(clip).frames.slice(tile, tile + 1));
  if (!pass) throw new RangeError(`A sheet has ${SHEET.tiles} tiles.`);
  return decodeRun([pass], {
    ffmpeg,
    clip,
    rendering: renderingOf(clip.stream),
    encoder: "png",
    threads: LANES,
  });
}

async function openClip(ffmpeg: Ffmpeg, path: string, signal?: AbortSignal): Promise<Clip> {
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

async function decodeTiles(
  passes: Pass[],
  decoding: Omit<Decoding, "encoder" | "threads">,
): Promise<Map<Packet, Uint8Array>> {
  const failed = new AbortController();
  const signal = AbortSignal.any(compact([failed.signal, decoding.signal]));
  const { ffmpeg, clip } = decoding;
  const runs = await joinPasses(clip, passes, ffmpeg.isBundled ? LANES : Infinity);
  // Separate processes share cores better than one decoder's threads do; a lone run gets them all.
  const threads = runs.length < LANES ? LANES + 1 : 1;
  const tiles = new Map<Packet, Uint8Array>();
  // Longest first, so that no core is left waiting on one straggler.
  const queue = sortBy(runs, [(run) => -workOf(run)]);

  async function work(): Promise<void> {
    for (let run = queue.shift(); run; run = queue.shift()) {
      const pixels = await decodeRun(run, { ...decoding, encoder: "rawvideo", threads, signal });
      const frames = run.flatMap((pass) => pass.frames);
      const size = pixels.length / frames.length;
      for (const [index, frame] of frames.entries()) {
        tiles.set(frame, pixels.subarray(index * size, (index + 1) * size));
      }
    }
  }
  await Promise.all(Array.from({ length: LANES + 1 }, work)).finally(() => failed.abort());
  return tiles;
}
