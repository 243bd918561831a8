import { windowed } from "es-toolkit";
import { StudioError } from "../../../shared/studio-error.ts";
import { type Ffmpeg, inputArguments } from "./ffmpeg.ts";
import { disposableFrames, needsNoTrial } from "./h264-shortcuts.ts";
import type { Rendering } from "./picture-filters.ts";
import type { Clip, Packet } from "./probe.ts";
import type { Pass, Run } from "./sampling.ts";

export interface Decoding {
  ffmpeg: Ffmpeg;
  clip: Clip;
  rendering: Rendering;
  encoder: "rawvideo" | "png";
  threads: number;
  signal?: AbortSignal;
}

/** The run's frames, one after another. They are picked by exact time, so one can be missing but never wrong. */
export async function decodeRun(run: Run, decoding: Decoding): Promise<Buffer> {
  const { ffmpeg, clip, rendering, encoder, threads, signal } = decoding;
  // Input bitstream filters came with ffmpeg 7.0, and the user's own may be older.
  const dropping = ffmpeg.isBundled ? await dropUnneeded(clip, run) : [];
  const frames = run.flatMap((pass) => pass.frames);
  const rawBytes = rendering.width * rendering.height * rendering.channels * frames.length;

  const { stdout, log } = await ffmpeg.run(
    "ffmpeg",
    [
      ...["-nostdin", "-copyts", "-filter_complex_threads", "1", "-threads", String(threads)],
      ...rendering.decoder,
      ...(ffmpeg.isBundled && needsNoTrial(clip) ? ["-nofind_stream_info"] : []),
      ...seekTo(clip, run[0]),
      ...dropping,
      ...inputArguments(clip.path),
      ...["-filter_complex", filterGraph(frames, rendering), "-map", "[frames]", "-fps_mode", "passthrough"],
      ...["-frames:v", String(frames.length), "-c:v", encoder, "-f", "image2pipe", "pipe:1"],
    ],
    { signal, maxBytes: rawBytes * 2 },
  );
  if (encoder === "png" ? stdout.length > 0 : stdout.length === rawBytes) return stdout;
  throw /no decoder|decoder .*not found/i.test(log)
    ? new StudioError(
        "video_codec",
        `This ffmpeg cannot decode the clip's codec (${clip.stream.codec_name}).`,
      )
    : new StudioError("video_damaged", "This clip is damaged: some of its frames could not be decoded.");
}

function seekTo({ packets, secondsPerTick }: Clip, { from }: Pass): string[] {
  const pts = packets[from]?.pts ?? 0;
  if (from === 0 || pts <= 0) return [];
  return ["-seek_timestamp", "1", "-noaccurate_seek", "-ss", `${Math.ceil(pts * secondsPerTick * 1e6)}us`];
}

async function dropUnneeded(clip: Clip, run: Run): Promise<string[]> {
  const positionOf = (index: number): number | undefined => clip.packets[index]?.position;
  const tests = windowed(run, 2).flatMap(([before, after]) =>
    before && after ? `gt(pos,${positionOf(before.to)})*lt(pos,${positionOf(after.from)})` : [],
  );
  const disposable = await disposableFrames(clip, run);
  if (disposable.length > 0) tests.push(isAnyOf(disposable));
  if (tests.length === 0) return [];
  return ["-bsf:V:0", `noise=amount=0:drop='${tests.join("+").replaceAll(",", "\\,")}'`];
}

/** A binary search in ffmpeg's expression language. */
function isAnyOf(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  if (sorted.length === 1) return `eq(pts,${sorted[0]})`;
  const later = sorted.splice(sorted.length >> 1);
  return `if(lt(pts,${later[0]}),${isAnyOf(sorted)},${isAnyOf(later)})`;
}

/** The bundled build has no `select` filter: each frame gets a branch with a `trim` one tick wide. */
function filterGraph(frames: Packet[], { filters }: Rendering): string {
  const labels = (prefix: string): string => frames.map((_, index) => `[${prefix}${index}]`).join("");
  return [
    `[0:V:0]split=${frames.length}${labels("all")}`,
    ...frames.map(
      ({ pts }, index) =>
        `[all${index}]trim=start_pts=${pts}:end_pts=${pts + 1},trim=end_frame=1[one${index}]`,
    ),
    `${labels("one")}concat=n=${frames.length},${filters.join(",")}[frames]`,
  ].join(";");
}
