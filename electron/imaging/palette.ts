import { chunk, groupBy, meanBy } from "es-toolkit";
import { withPicture } from "./open-picture.ts";

const SWATCHES = 6;
const LEAST_DISTANCE = 52;

/** Up to six distinct `#rrggbb` colours, the most characteristic first. */
export async function palette(bytes: Uint8Array): Promise<string[]> {
  const rgba = await withPicture(bytes, (picture) =>
    picture.resize(64, 64, { fit: "inside" }).toColourspace("srgb").ensureAlpha().raw().toBuffer(),
  );
  const opaque = chunk([...rgba], 4).filter((pixel) => (pixel[3] ?? 0) > 127);
  const bins = groupBy(opaque, ([red = 0, green = 0, blue = 0]) => `${red >> 5} ${green >> 5} ${blue >> 5}`);
  const candidates = Object.values(bins).map((pixels) => {
    const colour = [0, 1, 2].map((channel) => Math.round(meanBy(pixels, (pixel) => pixel[channel] ?? 0)));
    // A small vivid area says more about a portrait than its large grey backdrop.
    const chroma = Math.max(...colour) - Math.min(...colour);
    return { colour, weight: Math.sqrt(pixels.length) * (24 + chroma) };
  });

  const chosen: number[][] = [];
  for (const { colour } of candidates.sort((a, b) => b.weight - a.weight)) {
    if (chosen.every((other) => distance(colour, other) >= LEAST_DISTANCE)) chosen.push(colour);
  }
  return chosen.slice(0, SWATCHES).map((colour) => `#${Buffer.from(colour).toString("hex")}`);
}

function distance(a: number[], b: number[]): number {
  return Math.hypot(...a.map((value, channel) => value - (b[channel] ?? 0)));
}
