/** Text as SVG outlines: WebAssembly sharp has no text engine. Our own fonts come first, as the system's differ. */
import bidiFactory from "bidi-js";
import { attempt, memoize, sumBy } from "es-toolkit";
import { create, type Font, type GlyphRun } from "fontkit";
import { primed, systemFontFor } from "./system-fonts.ts";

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
const EMOJI =
  /\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F|(?<![\p{L}\p{Mn}\p{Mc}])\u200D|\uFE0F\u200D?/gu;
/** What the system's fonts are asked for. Ornaments are not worth a search through them all. */
const WRITING = /[\p{L}\p{M}\p{N}\p{P}]/u;
/** These are shaped with the letter before them, so they must be in its font. */
const ATTACHED = /\p{M}|\u200C|\u200D/u;
const ALEF = 0x627;
const DIRECTION_MARK = /[\u200E\u200F]/;

const bidi = bidiFactory();
const openFont = memoize(async (file: FontFile) => {
  const { default: dataUrl } = await file();
  const font = create(Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64")) as Font;
  // Of our own scripts, only Arabic shapes a letter by its neighbours.
  return font.hasGlyphForCodePoint(ALEF) ? primed(font) : font;
});

const FIRST_LARGE = FONT_FILES.length - 3;
/** The large fonts are not unpacked for a letter of another script. */
const isOfLargeFonts = (character: string): boolean =>
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}\p{sc=Inherited}]/u.test(
    character,
  );

export const fontFor = memoize(async (character: string): Promise<Font | undefined> => {
  const codePoint = character.codePointAt(0) ?? 0;
  for (const file of isOfLargeFonts(character) ? FONT_FILES : FONT_FILES.slice(0, FIRST_LARGE)) {
    const font = await openFont(file);
    if (font.hasGlyphForCodePoint(codePoint)) return font;
  }
  return WRITING.test(character) ? systemFontFor(codePoint) : undefined;
});

/** By position in the text. */
async function fontsOf(text: string): Promise<Map<number, Font | undefined>> {
  const fonts = new Map<number, Font | undefined>();
  let last: Font | undefined;
  for (const { 0: character, index } of text.matchAll(/./gsu)) {
    const stays = ATTACHED.test(character) && last?.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
    if (!stays) last = DIRECTION_MARK.test(character) ? undefined : await fontFor(character);
    fonts.set(index, last);
  }
  return fonts;
}

/** A name's words without their emoji and ornaments. A word with a letter that no font has is left out whole. */
export async function wordsToLetter(name: string): Promise<string[]> {
  const words = [];
  for (const word of name.normalize().replaceAll(EMOJI, "").split(/\s+/)) {
    const fonts = [...(await fontsOf(word)).values()];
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

/** fontkit shapes neither: Thai and Lao put a tone mark above the ring of "am", and Myanmar draws two signs ahead of their letter. */
function inDrawingOrder(text: string): string {
  return text
    .replace(/([\u0E48-\u0E4B])\u0E33/g, "\u0E4D$1\u0E32")
    .replace(/([\u0EC8-\u0ECB])\u0EB3/g, "\u0ECD$1\u0EB2")
    .replace(
      /([\u1000-\u102A](?:\u1039[\u1000-\u1021])?\u103B?)(\u103C?)([\u103D\u103E]*)(\u1031?)/g,
      "$4$2$1$3",
    );
}

const MYANMAR_FEATURES = {
  pref: true,
  blwf: true,
  pstf: true,
  pres: true,
  abvs: true,
  blws: true,
  psts: true,
};

function shaped(font: Font, { text, level }: Run): GlyphRun {
  const own = /\p{sc=Myanmar}/u.test(text) && MYANMAR_FEATURES;
  const layout = (features: Record<string, boolean>): GlyphRun =>
    font.layout(
      inDrawingOrder(text),
      { ...own, ...features },
      undefined,
      undefined,
      level % 2 ? "rtl" : "ltr",
    );
  // fontkit throws at a mark for which a font has no anchor. Such marks are drawn to sit right without one.
  return attempt(() => layout({}))[1] ?? layout({ mark: false, mkmk: false, abvm: false, blwm: false });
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
  const fonts = await fontsOf(text);
  const runs: Run[] = [];
  for (const at of bidi.getReorderedIndices(text, embedding)) {
    // The second half of a surrogate pair went with the first.
    if ((text.codePointAt(at - 1) ?? 0) > 0xffff) continue;
    const level = embedding.levels[at] ?? 0;
    const written = String.fromCodePoint(text.codePointAt(at) ?? 0);
    const character = (level % 2 && bidi.getMirroredCharacter(written)) || written;
    const font = character === written ? fonts.get(at) : await fontFor(character);
    const run = runs.at(-1);
    if (!run || run.font !== font || run.level !== level) runs.push({ font, level, text: character });
    else run.text = level % 2 ? character + run.text : run.text + character;
  }
  return runs;
}
