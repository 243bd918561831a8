/** Text as SVG outlines: WebAssembly sharp has no text engine, and system fonts differ between machines. */
import bidiFactory from "bidi-js";
import { memoize, sumBy } from "es-toolkit";
import { create, type Font, type GlyphRun } from "fontkit";

type FontFile = () => Promise<{ default: string }>;

/**
 * In order of preference. The large ones come last, and load only for a name that needs them. They are WOFF2,
 * which fontkit unpacks once; it unpacks a WOFF again for each glyph.
 */
const FONT_FILES: FontFile[] = [
  () => import("@fontsource/inter/files/inter-latin-500-normal.woff?inline"),
  () => import("@fontsource/inter/files/inter-latin-ext-500-normal.woff?inline"),
  () => import("@fontsource/inter/files/inter-vietnamese-500-normal.woff?inline"),
  () => import("@fontsource/inter/files/inter-cyrillic-500-normal.woff?inline"),
  () => import("@fontsource/inter/files/inter-greek-500-normal.woff?inline"),
  () => import("@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-500-normal.woff?inline"),
  () => import("@fontsource/noto-sans-hebrew/files/noto-sans-hebrew-hebrew-500-normal.woff?inline"),
  () => import("@fontsource/noto-sans-jp/files/noto-sans-jp-japanese-500-normal.woff2?inline"),
  () => import("@fontsource/noto-sans-kr/files/noto-sans-kr-korean-500-normal.woff2?inline"),
  () => import("@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-500-normal.woff2?inline"),
];
const EMOJI = /\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F|\u200D|\uFE0F/gu;

const bidi = bidiFactory();
const openFont = memoize(async (file: FontFile) => {
  const { default: dataUrl } = await file();
  return create(Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64")) as Font;
});

export async function fontFor(character: string): Promise<Font | undefined> {
  for (const file of FONT_FILES) {
    const font = await openFont(file);
    if (font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0)) return font;
  }
  return undefined;
}

/** A name's words without their emoji and ornaments. A word with a letter that no font has is left out whole. */
export async function wordsToLetter(name: string): Promise<string[]> {
  const words = [];
  for (const word of name.normalize().replaceAll(EMOJI, "").split(/\s+/)) {
    const fonts = await Promise.all([...word].map(fontFor));
    const lacking = [...word].filter((_, at) => !fonts[at]).join("");
    if (!/\p{L}/u.test(lacking)) words.push([...word].filter((_, at) => fonts[at]).join(""));
  }
  return words.filter(Boolean);
}

export interface Line {
  /** Where the baseline starts, or its middle when `centred`. */
  x: number;
  y: number;
  size: number;
  centred?: boolean;
  /** Takes `y` as the middle of the ink: some scripts hang far below their baseline. */
  balanced?: boolean;
  /** A longer line is set smaller to fit. */
  maxWidth?: number;
  /** Extra space between letters, in ems. */
  tracking?: number;
}

/** In ems. */
export async function widthOf(text: string): Promise<number> {
  return sumBy(await runsOf(text), (run) =>
    run.font ? shaped(run.font, run).advanceWidth / run.font.unitsPerEm : 0,
  );
}

export const isRightToLeft = (text: string): boolean =>
  bidi.getEmbeddingLevels(text).paragraphs[0]?.level === 1;

function shaped(font: Font, { text, level }: Run): GlyphRun {
  return font.layout(text, [], undefined, undefined, level % 2 ? "rtl" : "ltr");
}

/** An SVG group that takes its parent's fill. Characters that the fonts lack are left out. */
export async function letter(
  text: string,
  { x, y, size, centred, balanced, maxWidth = Infinity, tracking = 0 }: Line,
): Promise<string> {
  let ems = 0;
  let outlines = "";
  const heights = [];
  for (const run of await runsOf(text)) {
    const { font } = run;
    if (!font) continue;
    const unit = 1 / font.unitsPerEm;
    const { glyphs, positions, bbox } = shaped(font, run);
    heights.push(bbox.minY * unit, bbox.maxY * unit);
    for (const [index, { xOffset, yOffset, xAdvance }] of positions.entries()) {
      const place = `translate(${ems + xOffset * unit} ${-yOffset * unit}) scale(${unit} ${-unit})`;
      outlines += `<path transform="${place}" d="${glyphs[index]?.path.toSVG()}"/>`;
      ems += xAdvance * unit + tracking;
    }
  }
  const width = Math.max(ems - tracking, 0.01);
  const scale = Math.min(size, maxWidth / width);
  const drop = balanced && outlines ? (Math.min(...heights) + Math.max(...heights)) / 2 : 0;
  return `<g transform="translate(${centred ? x - (width * scale) / 2 : x} ${y + drop * scale}) scale(${scale})">${outlines}</g>`;
}

interface Run {
  font: Font | undefined;
  /** Odd for right-to-left text. */
  level: number;
  /** In reading order, which is how a shaper joins letters. */
  text: string;
}

/** Stretches of one font and one direction, from left to right. */
async function runsOf(text: string): Promise<Run[]> {
  const embedding = bidi.getEmbeddingLevels(text);
  const runs: Run[] = [];
  for (const at of bidi.getReorderedIndices(text, embedding)) {
    // The second half of a surrogate pair went with the first.
    if ((text.codePointAt(at - 1) ?? 0) > 0xffff) continue;
    const level = embedding.levels[at] ?? 0;
    const written = String.fromCodePoint(text.codePointAt(at) ?? 0);
    const character = (level % 2 && bidi.getMirroredCharacter(written)) || written;
    const font = await fontFor(character);
    const run = runs.at(-1);
    if (!run || run.font !== font || run.level !== level) runs.push({ font, level, text: character });
    else run.text = level % 2 ? character + run.text : run.text + character;
  }
  return runs;
}
