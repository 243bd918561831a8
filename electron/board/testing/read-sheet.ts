import sharp, { type Sharp } from "sharp";

export async function pixelsOf(picture: Sharp) {
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  const at = (x, y) => {
    const start = (Math.floor(y) * info.width + Math.floor(x)) * info.channels;
    return [...data.subarray(start, start + info.channels)];
  };
  return { ...info, data, at };
}

/** The frame number drawn in a picture. */
export async function readCounter(picture: Sharp): Promise<number> {
  const { width, height, at } = await pixelsOf(picture);
  const bits = Array.from({ length: 16 }, (_, bit) => at(((bit + 0.5) * width) / 16, height / 20)[1] > 128);
  return bits.reduce((number, isSet, bit) => number + (isSet ? 2 ** bit : 0), 0);
}

/** The frame numbers on a finished sheet, in reading order. `undo` turns each tile back first. */
export async function readSheet(path: string, undo = (tile: Sharp) => tile): Promise<number[]> {
  const sheet = await sharp(path).metadata();
  const [width, height] = [sheet.width / 5, sheet.height / 2];
  return Promise.all(
    Array.from({ length: 10 }, async (_, index) => {
      const area = { left: (index % 5) * width, top: Math.floor(index / 5) * height, width, height };
      return readCounter(undo(sharp(await sharp(path).extract(area).png().toBuffer())));
    }),
  );
}

/** Of `count` evenly timed frames, the ones on screen at the centre of each tenth. */
export function centres(count: number): number[] {
  return Array.from({ length: 10 }, (_, tile) => Math.floor((count * (2 * tile + 1)) / 20));
}

export function meanDifference(a: Uint8Array, b: Uint8Array): number {
  return a.reduce((total, value, index) => total + Math.abs(value - b[index]), 0) / a.length;
}
