/** Which frames a sheet shows, and the least decoding that reaches them. */
import { range, sumBy, uniq } from "es-toolkit";
import { SHEET } from "../../../shared/board/board.ts";
import type { Clip, Packet } from "./probe.ts";

export interface Sampling {
  /** In seconds, from the first frame to the end of the last. */
  duration: number;
  /** The frame on screen at the centre of each tenth. A short clip repeats some. */
  frames: Packet[];
  timestamps: number[];
}

/** A stretch to decode, from a keyframe to the last frame wanted. */
export interface Pass {
  /** Indexes into the clip's packets. */
  from: number;
  to: number;
  frames: Packet[];
}

/** What one ffmpeg decodes, in order. The packets between its passes are dropped. */
export type Run = [Pass, ...Pass[]];

/** Starting another ffmpeg costs about as much as decoding this many frames. */
const RESTART_COST = 30;

export function sampleClip({ packets, secondsPerTick }: Pick<Clip, "packets" | "secondsPerTick">): Sampling {
  const shown = packets.filter((packet) => packet.isShown).sort((a, b) => a.pts - b.pts);
  const [first, last] = [shown[0], shown.at(-1)];
  if (!first || !last) throw new RangeError("A clip needs at least one frame.");
  // Browser recordings give no durations; there the last frame lasts as long as the one before it.
  const lastTicks = last.ticks || last.pts - (shown.at(-2) ?? last).pts;
  const span = last.pts + lastTicks - first.pts;
  const seconds = (ticks: number): number => Math.round(ticks * secondsPerTick * 1000) / 1000;

  const frames = range(SHEET.tiles).map((tile) => {
    const centre = first.pts + (span * (2 * tile + 1)) / (2 * SHEET.tiles);
    return shown.findLast((packet) => packet.pts <= centre) ?? first;
  });
  return { duration: seconds(span), frames, timestamps: frames.map(({ pts }) => seconds(pts - first.pts)) };
}

/** How many packets the passes span. */
export function workOf(passes: Pass[]): number {
  return sumBy(passes, ({ from, to }) => to - from + 1);
}

/** A short clip becomes one pass, and a long one a seek for each frame: its keyframes decide. */
export function planPasses(packets: Packet[], frames: Packet[]): Pass[] {
  const passes: Pass[] = [];
  for (const frame of uniq(frames)) {
    // By time, not position: in an open GOP a frame can follow a keyframe and still need the one before.
    const key = packets.findLastIndex((packet) => packet.isKey && packet.pts <= frame.pts);
    const to = packets.indexOf(frame);
    const current = passes.at(-1);
    if (current && key <= current.to + RESTART_COST) {
      current.to = Math.max(current.to, to);
      current.frames.push(frame);
    } else {
      passes.push({ from: Math.max(key, 0), to, frames: [frame] });
    }
  }
  return passes;
}
