/** Text as SVG outlines: WebAssembly sharp has no text engine, and system fonts differ between machines. */
import cyrillic from "@fontsource/inter/files/inter-cyrillic-500-normal.woff?inline";
import greek from "@fontsource/inter/files/inter-greek-500-normal.woff?inline";
import latin from "@fontsource/inter/files/inter-latin-500-normal.woff?inline";
import latinExtended from "@fontsource/inter/files/inter-latin-ext-500-normal.woff?inline";
import vietnamese from "@fontsource/inter/files/inter-vietnamese-500-normal.woff?inline";
import { type Font, parse } from "opentype.js";

const fonts = [latin, latinExtended, vietnamese, cyrillic, greek].map((dataUrl) =>
  parse(new Uint8Array(Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64")).buffer),
);

function fontFor(character: string): Font | undefined {
  return fonts.find((font) => font.charToGlyphIndex(character) > 0);
}

export function canLetter(text: string): boolean {
  return [...text.normalize()].every(fontFor);
}

export interface Line {
  /** Where the baseline starts, or its middle when `centred`. */
  x: number;
  y: number;
  size: number;
  centred?: boolean;
  /** A longer line is set smaller to fit. */
  maxWidth?: number;
  /** Extra space between letters, in ems. */
  tracking?: number;
}

/** An SVG group that takes its parent's fill. Characters that the font lacks are left out. */
export function letter(
  text: string,
  { x, y, size, centred, maxWidth = Infinity, tracking = 0 }: Line,
): string {
  let ems = 0;
  let outlines = "";
  for (const character of text.normalize()) {
    const font = fontFor(character);
    const glyph = font?.charToGlyph(character);
    if (!font || !glyph) continue;
    const unit = 1 / font.unitsPerEm;
    outlines += `<path transform="translate(${ems}) scale(${unit})" d="${glyph.getPath(0, 0, font.unitsPerEm).toPathData(1)}"/>`;
    ems += (glyph.advanceWidth ?? 0) * unit + tracking;
  }
  const width = Math.max(ems - tracking, 0.01);
  const scale = Math.min(size, maxWidth / width);
  return `<g transform="translate(${centred ? x - (width * scale) / 2 : x} ${y}) scale(${scale})">${outlines}</g>`;
}
