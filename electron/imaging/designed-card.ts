import sharp from "sharp";
import type { Sheet } from "../../shared/persona/sheet.ts";
import { fillOf, rosette, schemeOf, svgOf } from "./artwork.ts";
import { withPicture } from "./open-picture.ts";
import { palette as paletteOf } from "./palette.ts";
import { placed, typeset } from "./typeset.ts";

const WIDTH = 800;
const HEIGHT = 1200;
const PORTRAIT_HEIGHT = 1040;
const COLUMN = { x: 72, width: WIDTH - 144, centred: true };
const MOST_SWATCHES = 10;
const SWATCH_STEP = 58;

/** An 800 x 1200 PNG. A persona with no palette of its own shows its portrait's. */
export async function drawDesignedCard(
  { name, tagline = "", color, palette }: Omit<Sheet, "details" | "parts">,
  portrait?: Uint8Array,
): Promise<Uint8Array> {
  const colours = palette.length || !portrait ? palette.map(({ hex }) => hex) : await paletteOf(portrait);
  const fills = (await Promise.all(colours.slice(0, MOST_SWATCHES).map(fillOf))).filter(Boolean);
  const { seed, tone } = await schemeOf(name, color ?? fills[0]);
  const large = await typeset(name, { ...COLUMN, size: 68, mostLines: 2 });
  const size = large.length > 1 ? 50 : 68;
  const nameLines = large.length > 1 ? await typeset(name, { ...COLUMN, size, mostLines: 3 }) : large;
  const taglineLines = await typeset(tagline, { ...COLUMN, size: 29, mostLines: 3 });

  const lastBaseline = HEIGHT - (fills.length ? 160 : 96);
  const nameEnd = lastBaseline - (taglineLines.length && taglineLines.length * 42 + 16);
  const nameStart = nameEnd - (nameLines.length - 1) * size * 1.25;
  const shadeEnd = Math.min(nameStart + 10, PORTRAIT_HEIGHT);
  const dark = tone(0.16, 10);
  const swatches = fills.map(
    (fill, index) =>
      `<circle cx="${WIDTH / 2 + (index - (fills.length - 1) / 2) * SWATCH_STEP}" cy="${HEIGHT - 98}" r="21" fill="${fill}"/>`,
  );
  const emblem = `<g transform="translate(${WIDTH / 2} ${nameStart / 2 - 20})" fill="none" stroke="${tone(0.3, 178)}" stroke-width="1.5">
      <g opacity=".5">${rosette(seed.readUInt8(1), 170, 300)}</g>${rosette(seed.readUInt8(2), 22, 146)}
    </g>`;
  const back = `<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="${WIDTH / 2}" cy="340" r="900">
      <stop stop-color="${tone(0.74, 14)}"/><stop offset="1" stop-color="${dark}"/>
    </radialGradient>
    <rect width="${WIDTH}" height="${HEIGHT}" fill="url(#glow)"/>${portrait ? "" : emblem}`;
  const front = `<linearGradient id="shade" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="${shadeEnd - 300}" y2="${shadeEnd}">
      <stop stop-color="${dark}" stop-opacity="0"/><stop offset=".65" stop-color="${dark}" stop-opacity=".8"/><stop offset="1" stop-color="${dark}"/>
    </linearGradient>
    <rect width="${WIDTH}" height="${HEIGHT}" fill="url(#shade)"/>
    <rect x="25" y="25" width="${WIDTH - 50}" height="${HEIGHT - 50}" rx="20" fill="none" stroke="${tone(0.3, 178)}" stroke-width="2" opacity=".55"/>
    ${nameLines.map((line, index) => placed(line, nameStart + index * size * 1.25, tone(0.05, 242))).join("")}
    ${taglineLines.map((line, index) => placed(line, nameEnd + 58 + index * 42, tone(0.3, 172))).join("")}
    <g stroke="#fff" stroke-opacity=".6" stroke-width="2">${swatches.join("")}</g>`;
  const fitted =
    portrait &&
    (await withPicture(portrait, (picture) =>
      picture.resize(WIDTH, PORTRAIT_HEIGHT, { position: "top" }).png({ compressionLevel: 0 }).toBuffer(),
    ));
  const layers = [...(fitted ? [fitted] : []), svgOf(WIDTH, HEIGHT, front)];
  return sharp(svgOf(WIDTH, HEIGHT, back))
    .composite(layers.map((input) => ({ input, left: 0, top: 0 })))
    .png()
    .toBuffer();
}
