/**
 * Finds H.264 frames that no other frame depends on, often a third of them. ffmpeg's `-skip_frame noref`
 * would skip the wanted ones too, so we read the flag ourselves and name the packets to drop.
 */
import { open } from "node:fs/promises";
import type { Clip } from "./probe.ts";
import type { Pass } from "./sampling.ts";

/** Keeps the command line short enough for Windows, and ffmpeg's expression shallow. */
const MOST_DROPPED = 400;
const LENGTH_BYTES = 4;
const PLAIN_SLICE = 1;

/** The times of the packets in a pass that need no decoding. */
export async function disposableFrames(clip: Clip, pass: Pass): Promise<number[]> {
  const { codec_name: codec, nal_length_size: lengthBytes } = clip.stream;
  if (!clip.isMp4 || codec !== "h264" || Number(lengthBytes) !== LENGTH_BYTES) return [];

  // Only a frame that is shown before one decoded earlier, a B-frame, is worth a look.
  let latest = -Infinity;
  const candidates = clip.packets.slice(pass.from, pass.to).filter((packet) => {
    latest = Math.max(latest, packet.pts);
    return packet.pts < latest && !pass.frames.includes(packet);
  });

  const file = await open(clip.path);
  try {
    const times = await Promise.all(
      candidates.slice(0, MOST_DROPPED).map(async ({ pts, position }) => {
        const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(128), position });
        return isDisposable(buffer.subarray(0, bytesRead)) ? [pts] : [];
      }),
    );
    return times.flat();
  } finally {
    await file.close();
  }
}

/** True when the first slice has `nal_ref_idc` 0. Delimiters and SEI units may come before it. */
function isDisposable(start: Buffer): boolean {
  for (let at = 0; at + LENGTH_BYTES < start.length; at += LENGTH_BYTES + start.readUInt32BE(at)) {
    const header = start.readUInt8(at + LENGTH_BYTES);
    const type = header & 0x1f;
    if (type !== 6 && type !== 9) return type === PLAIN_SLICE && (header & 0x60) === 0;
  }
  return false;
}
