/** Lists a clip's packets without decoding any. Containers lie about length; packets do not. */
import { open } from "node:fs/promises";
import { z } from "zod";
import { BOARD_LIMITS } from "../../../shared/board/board.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { isClipContainer, notAClip } from "../wrong-content.ts";
import { type Ffmpeg, inputArguments } from "./ffmpeg.ts";

export interface Packet {
  /** When its frame is shown, in ticks. */
  pts: number;
  ticks: number;
  /** Where it starts in the file. */
  position: number;
  isKey: boolean;
  /** False for the lead-in that an edit list hides, and for a packet that is cut short. */
  isShown: boolean;
}

const streamFacts = z.object({
  codec_name: z.string().default("unknown"),
  width: z.number().default(0),
  height: z.number().default(0),
  time_base: z.string(),
  sample_aspect_ratio: z.string().default("1:1"),
  pix_fmt: z.string().default(""),
  color_transfer: z.string().default(""),
  nal_length_size: z.string().optional(),
  nb_frames: z.string().optional(),
  tags: z.record(z.string(), z.string()).default({}),
  side_data_list: z.array(z.object({ displaymatrix: z.string().optional() })).default([]),
});
export type StreamFacts = z.infer<typeof streamFacts>;

export interface Clip {
  path: string;
  stream: StreamFacts;
  isMp4: boolean;
  secondsPerTick: number;
  /** In decoding order. */
  packets: Packet[];
  isCutOff: boolean;
}

interface Report {
  format?: { format_name?: string };
  streams?: unknown[];
  packets?: { pts?: number; duration?: number; pos?: string; flags: string }[];
}

const ENTRIES = [
  "packet=pts,duration,pos,flags",
  "stream=codec_name,width,height,time_base,sample_aspect_ratio,pix_fmt,color_transfer,nal_length_size,nb_frames",
  "stream_tags=alpha_mode",
  "stream_side_data=displaymatrix",
  "format=format_name",
].join(":");
/** Enough to get past a photo's metadata. */
const HEAD_BYTES = 1 << 18;
const CUT_OFF = /partial file|ended prematurely|moov atom not found|end of file/i;

export async function probeClip(ffmpeg: Ffmpeg, path: string, signal?: AbortSignal): Promise<Clip> {
  const { stdout, log, succeeded } = await ffmpeg.run(
    "ffprobe",
    [
      // A capital V leaves out cover art.
      ...["-select_streams", "V:0", "-show_entries", ENTRIES, "-of", "json=compact=1"],
      // The same pipe, but buffered: left to itself, ffprobe wakes us once for every packet.
      ...["-o", "pipe:1"],
      // Enough to see that a clip is too long, however long it is.
      ...["-read_intervals", `%+${BOARD_LIMITS.videoSeconds * 1.5}`],
      ...inputArguments(path),
    ],
    { signal, maxBytes: 48 << 20 },
  );
  if (!succeeded) throw await refusal(path, log);

  const report: Report = JSON.parse(stdout.toString());
  if (!report.streams?.length) throw new StudioError("no_video", "This file has only audio, and no video.");
  const stream = streamFacts.parse(report.streams[0]);
  const packets = (report.packets ?? []).flatMap(({ pts, duration = 0, pos, flags }) =>
    pts === undefined
      ? []
      : {
          pts,
          ticks: duration,
          position: Number(pos),
          isKey: flags.includes("K"),
          isShown: !/[DC]/.test(flags),
        },
  );
  if (!stream.width || !packets.some((packet) => packet.isShown)) throw await refusal(path, log);
  return {
    path,
    stream,
    isMp4: report.format?.format_name?.startsWith("mov") ?? false,
    secondsPerTick: ratioOf(stream.time_base),
    packets,
    isCutOff: CUT_OFF.test(log),
  };
}

/** Reads `16:11` or `1/1000`. ffprobe writes an unknown ratio as `0:1`. */
export function ratioOf(text: string): number {
  const [above = 0, below = 1] = text.split(/[:/]/).map(Number);
  return above / below || 1;
}

/** ffprobe cannot name a playlist, and calls anything named `.mp4` cut off. The first bytes tell. */
async function refusal(path: string, log: string): Promise<StudioError> {
  const file = await open(path);
  const { buffer } = await file.read({ buffer: Buffer.alloc(HEAD_BYTES) }).finally(() => file.close());
  return isClipContainer(buffer) && CUT_OFF.test(log)
    ? new StudioError("video_cut_off", "This clip is cut off, and too little of it is left to play.")
    : notAClip(buffer);
}
