/** The colours and ornament that cards and sheets share. */

import { createHash } from "node:crypto";
import { attemptAsync, range } from "es-toolkit";
import sharp from "sharp";

const FALLBACK_COLOURS = ["#6d5bd0", "#2f7fb8", "#1f8f7c", "#b8672f", "#b8466b", "#5b7f2f", "#8a4fb0"];

interface Scheme {
  seed: Buffer;
  /** The persona's colour, with each channel scaled by `keep` and raised by `add`. */
  tone(keep: number, add: number): string;
}

export async function schemeOf(name: string, color: string | undefined): Promise<Scheme> {
  const seed = createHash("sha256").update(name).digest();
  const base =
    (await rgbOf(color)) ??
    (await rgbOf(FALLBACK_COLOURS[seed.readUInt8(0) % FALLBACK_COLOURS.length])) ??
    [];
  return {
    seed,
    tone: (keep, add) => `rgb(${base.map((value) => Math.round(value * keep + add)).join(",")})`,
  };
}

/** Signature colours are free text; whatever sharp does not know as a colour counts as none. */
async function rgbOf(colour: string | undefined): Promise<number[] | undefined> {
  if (!colour) return undefined;
  const [, pixel] = await attemptAsync(() =>
    sharp({ create: { width: 1, height: 1, channels: 3, background: colour.trim() } })
      .raw()
      .toBuffer(),
  );
  return pixel ? [...pixel] : undefined;
}

export const svgOf = (width: number, height: number, content: string): Buffer =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`);

/** A swatch is free text, and may lack its `#`. */
export async function fillOf(colour: string): Promise<string | undefined> {
  const rgb = (await rgbOf(colour)) ?? (await rgbOf(`#${colour.trim()}`));
  return rgb && `rgb(${rgb.join(",")})`;
}

/** A banknote's woven ring, different for each name: it is the emblem where the fonts have no letters. */
export function rosette(seed: number, inner: number, outer: number): string {
  const petals = 5 + (seed % 7);
  const strands = 4 + ((seed >> 3) % 3);
  return range(strands)
    .map((strand) => {
      const points = range(360).map((degree) => {
        const angle = (degree * Math.PI) / 180;
        const wave = Math.cos(petals * angle + (2 * Math.PI * strand) / strands);
        const radius = inner + ((outer - inner) * (1 + wave)) / 2;
        return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
      });
      return `<polygon points="${points.join(" ")}"/>`;
    })
    .join("");
}
