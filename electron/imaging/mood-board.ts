import { chunk, sumBy } from "es-toolkit";
import sharp, { type OverlayOptions } from "sharp";
import type { Size } from "./portrait.ts";

export type MoodPicture = Size & { bytes: Uint8Array };
export interface MoodGroup {
  heading: string;
  pictures: MoodPicture[];
}

const WIDTH = 2000;
const MARGIN = 80;
const GAP = 24;
const INNER = WIDTH - 2 * MARGIN;
const TALLEST_ROW = 1120;

/** One PNG of titled groups in justified rows. No picture is cropped. */
export async function moodBoard({
  title,
  groups,
}: {
  title: string;
  groups: MoodGroup[];
}): Promise<Uint8Array> {
  const { letter, wordsToLetter } = await import("./lettering.ts");
  const heading = (await wordsToLetter(title)).join(" ") || "Image board";
  let lettering = `<g fill="#f4f2f8">${await letter(heading, { x: MARGIN, y: 136, size: 68, maxWidth: INNER })}</g>`;
  const overlays: OverlayOptions[] = [];
  let top = 150;

  for (const group of groups.filter(({ pictures }) => pictures.length > 0)) {
    lettering += await letter(group.heading.toUpperCase(), {
      x: MARGIN,
      y: top + 66,
      size: 24,
      tracking: 0.14,
    });
    top += 94;
    for (const row of rowsOf(group.pictures)) {
      const fitted = (INNER - GAP * (row.length - 1)) / sumBy(row, aspectOf);
      const height = Math.max(1, Math.floor(Math.min(TALLEST_ROW, fitted)));
      let left = MARGIN;
      for (const picture of row) {
        const width = Math.max(1, Math.floor(height * aspectOf(picture)));
        const scaled = sharp(picture.bytes).resize(width, height, { fit: "fill" });
        overlays.push({ input: await scaled.png({ compressionLevel: 0 }).toBuffer(), left, top });
        left += width + GAP;
      }
      top += height + GAP;
    }
  }

  const page = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${top - GAP + MARGIN}">
    <rect width="100%" height="100%" fill="#1c1b21"/><g fill="#a8a4b5">${lettering}</g></svg>`;
  return sharp(Buffer.from(page)).composite(overlays).png().toBuffer();
}

function aspectOf({ width, height }: Size): number {
  return width / height;
}

/** Ordinary pictures share even rows of up to four; a contact sheet, or a panorama, has a row to itself. */
function rowsOf(pictures: MoodPicture[]): MoodPicture[][] {
  const wide = pictures.filter((picture) => aspectOf(picture) > 2.4);
  const rest = pictures.filter((picture) => !wide.includes(picture));
  const perRow = Math.ceil(rest.length / Math.ceil(rest.length / 4)) || 1;
  return [...chunk(rest, perRow), ...chunk(wide, 1)];
}
