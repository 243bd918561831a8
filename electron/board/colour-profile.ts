/** Tells the two colour profiles that phones and cameras write by what they say, since each maker has its own file. */
import { attempt, range } from "es-toolkit";

export type KnownSpace = "srgb" | "display-p3";

/** The XYZ of red, green and blue, adapted to D50 as a profile has them. */
const PRIMARIES: Record<KnownSpace, number[]> = {
  srgb: [0.4361, 0.2225, 0.0139, 0.3851, 0.7169, 0.0971, 0.1431, 0.0606, 0.7141],
  "display-p3": [0.5151, 0.2412, -0.0011, 0.292, 0.6922, 0.0419, 0.1571, 0.0666, 0.7841],
};
const PRIMARY_TOLERANCE = 0.0005;
const TAG_TABLE = 128;
const CHANNELS = ["r", "g", "b"];

const fixedAt = (data: Buffer, at: number): number => data.readInt32BE(at) / 65536;

function tagsOf(profile: Buffer): Map<string, Buffer> {
  const tags = new Map<string, Buffer>();
  for (let index = 0, at = TAG_TABLE + 4; index < profile.readUInt32BE(TAG_TABLE); index++, at += 12) {
    const [start, length] = [profile.readUInt32BE(at + 4), profile.readUInt32BE(at + 8)];
    tags.set(profile.toString("latin1", at, at + 4), profile.subarray(start, start + length));
  }
  return tags;
}

/** The light that a curve gives for `level`, both from 0 to 1. NaN for the kinds that cannot be sRGB's. */
function lightOf(curve: Buffer, level: number): number {
  const kind = curve.toString("latin1", 0, 4);
  if (kind === "para" && [3, 4].includes(curve.readUInt16BE(8))) {
    const hasOffsets = curve.readUInt16BE(8) === 4;
    const [g = 0, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = range(hasOffsets ? 7 : 5).map((index) =>
      fixedAt(curve, 12 + index * 4),
    );
    return level >= d ? (a * level + b) ** g + e : c * level + f;
  }
  const last = curve.readUInt32BE(8) - 1;
  if (kind !== "curv" || last < 1) return Number.NaN;
  const point = (index: number): number => curve.readUInt16BE(12 + index * 2) / 65535;
  const below = Math.min(Math.floor(level * last), last - 1);
  return point(below) + (point(below + 1) - point(below)) * (level * last - below);
}

const srgbLevel = (light: number): number =>
  light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;

/** Within one step of 255, everywhere. */
const isSrgbCurve = (curve: Buffer): boolean =>
  range(256).every((level) => Math.abs(srgbLevel(lightOf(curve, level / 255)) * 255 - level) < 1);

function spaceOf(profile: Buffer): KnownSpace | undefined {
  const tags = tagsOf(profile);
  // Look-up tables, where a profile has them, overrule its primaries and curves.
  const hasTables = [...tags.keys()].some((name) => /^[AD]2B/.test(name));
  if (profile.toString("latin1", 16, 24) !== "RGB XYZ " || hasTables) return undefined;
  const tag = (name: string): Buffer => tags.get(name) ?? Buffer.alloc(0);
  if (!CHANNELS.every((channel) => isSrgbCurve(tag(`${channel}TRC`)))) return undefined;
  const primaries = CHANNELS.flatMap((channel) => [8, 12, 16].map((at) => fixedAt(tag(`${channel}XYZ`), at)));
  return (Object.keys(PRIMARIES) as KnownSpace[]).find((space) =>
    PRIMARIES[space].every((value, index) => Math.abs(value - (primaries[index] ?? 0)) < PRIMARY_TOLERANCE),
  );
}

/** Undefined for any other ICC profile, and for a damaged one. */
export function knownSpaceOf(profile: Buffer): KnownSpace | undefined {
  return attempt(() => spaceOf(profile))[1] ?? undefined;
}
