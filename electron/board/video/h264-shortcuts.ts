/**
 * H.264 in MP4, the commonest clip, says in each packet's first bytes whether it can be dropped unread.
 * ffmpeg's `-skip_frame noref` would skip wanted frames too, so we read that ourselves and name the packets.
 */
import { open } from "node:fs/promises";
import { groupBy } from "es-toolkit";
import type { Clip, Packet } from "./probe.ts";
import { type Pass, type Run, workOf } from "./sampling.ts";

/** Keeps the command line short enough for Windows, and ffmpeg's expression shallow. */
const MOST_DROPPED = 400;
const LENGTH_BYTES = 4;
const UNIT = { slice: 1, idrSlice: 5, sei: 6, sps: 7, pps: 8, delimiter: 9 };
const PREAMBLE = [UNIT.sei, UNIT.sps, UNIT.pps, UNIT.delimiter];
/** Enough for the settings that x264 writes before the first frame. */
const HEAD_BYTES = 2048;

interface Slice {
  type: number;
  isReference: boolean;
}

/** The times of the frames in a run that no other depends on, often a third of them. */
export async function disposableFrames(clip: Clip, run: Run): Promise<number[]> {
  if (!hasShortcuts(clip)) return [];
  // Only a frame that is shown before one decoded earlier, a B-frame, is worth a look.
  let latest = -Infinity;
  const candidates = run
    .flatMap(({ from, to, frames }) =>
      clip.packets.slice(from, to).filter((packet) => {
        latest = Math.max(latest, packet.pts);
        return packet.pts < latest && !frames.includes(packet);
      }),
    )
    .slice(0, MOST_DROPPED);
  const slices = await firstSlices(clip, candidates);
  return candidates
    .filter((_, index) => slices[index]?.type === UNIT.slice && !slices[index].isReference)
    .map(({ pts }) => pts);
}

/**
 * Shares the passes among `count` runs of equal work: reading past a gap costs less than starting ffmpeg again.
 * Only an IDR frame clears the decoder as a new start does, so a clip with other keyframes gets a run for each.
 */
export async function joinPasses(clip: Clip, passes: Pass[], count: number): Promise<Run[]> {
  const apart = passes.map((pass): Run => [pass]);
  const { packets } = clip;
  if (!hasShortcuts(clip) || passes.length <= count) return apart;
  // Gaps are named by their place in the file.
  if (!packets.every(({ position }, index) => position > (packets[index - 1]?.position ?? -1))) return apart;
  const keys = await firstSlices(
    clip,
    passes.slice(1).flatMap(({ from }) => packets[from] ?? []),
  );
  if (!keys.every((slice) => slice?.type === UNIT.idrSlice)) return apart;

  const runOf = (pass: Pass, index: number): number =>
    Math.floor((count * (workOf(passes.slice(0, index)) + workOf([pass]) / 2)) / workOf(passes));
  return Object.values(groupBy(passes, runOf)) as Run[];
}

/**
 * Whether ffmpeg can skip the trial decode with which it opens a clip. That only tells it how far frames are
 * reordered, which a whole index says too. A fragmented file has none.
 */
export function needsNoTrial(clip: Clip): boolean {
  return hasShortcuts(clip) && Number(clip.stream.nb_frames) >= clip.packets.length;
}

function hasShortcuts({ isMp4, stream }: Clip): boolean {
  return isMp4 && stream.codec_name === "h264" && Number(stream.nal_length_size) === LENGTH_BYTES;
}

async function firstSlices({ path }: Clip, packets: Packet[]): Promise<(Slice | undefined)[]> {
  const file = await open(path);
  try {
    return await Promise.all(
      packets.map(async ({ position }) => {
        const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(HEAD_BYTES), position });
        return firstSlice(buffer.subarray(0, bytesRead));
      }),
    );
  } finally {
    await file.close();
  }
}

function firstSlice(head: Buffer): Slice | undefined {
  for (let at = 0; at + LENGTH_BYTES < head.length; at += LENGTH_BYTES + head.readUInt32BE(at)) {
    const header = head.readUInt8(at + LENGTH_BYTES);
    const type = header & 0x1f;
    if (!PREAMBLE.includes(type)) return { type, isReference: (header & 0x60) !== 0 };
  }
  return undefined;
}
