/** The system's fonts, for the scripts that ours lack. */
import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { attempt, memoize, once, sortBy } from "es-toolkit";
import { create, type Font } from "fontkit";

const FONT_FILE = /\.(ttf|otf|ttc|otc)$/i;
/** These draw a box or a bitmap where we need a letter's outline. */
const NO_LETTERS = /last ?resort|emoji|blank/i;
const STYLED = /bold|italic|oblique|light|thin|black|condensed|mono/i;

function fontFolders(): string[] {
  const { WINDIR = "C:\\Windows", LOCALAPPDATA, XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const home = homedir();
  if (process.platform === "darwin")
    return ["/System", "/", home].map((root) => join(root, "Library", "Fonts"));
  if (process.platform === "win32")
    return [join(WINDIR, "Fonts"), join(LOCALAPPDATA ?? home, "Microsoft", "Windows", "Fonts")];
  const shared = new Set([
    ...(XDG_DATA_DIRS?.split(":").filter(Boolean) ?? []),
    "/usr/local/share",
    "/usr/share",
  ]);
  const own = XDG_DATA_HOME || join(home, ".local", "share");
  return [...[own, ...shared].map((folder) => join(folder, "fonts")), join(home, ".fonts")];
}

/** Plain sans-serif faces first, as they stand best beside ours. */
const fontFiles = once(async (): Promise<string[]> => {
  const lists = await Promise.all(
    fontFolders().map(async (folder) =>
      (await readdir(folder, { recursive: true }).catch(() => [])).map((name) => join(folder, name)),
    ),
  );
  const files = lists.flat().map((path) => ({ path, name: basename(path) }));
  return sortBy(
    files.filter(({ name }) => FONT_FILE.test(name) && !NO_LETTERS.test(name)),
    [
      ({ name }) => Number(STYLED.test(name)),
      ({ name }) => Number(!/^NotoSans/.test(name)),
      ({ name }) => Number(!/sans/i.test(name)),
      "name",
    ],
  ).map(({ path }) => path);
});

/** A collection's first face. A file that cannot be read is passed over. */
async function open(path: string): Promise<Font | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  const [, opened] = attempt(() => bytes && create(bytes));
  return (opened && ("fonts" in opened ? opened.fonts[0] : opened)) ?? undefined;
}

/** Only this is kept of the fonts that were looked through: together they can be a gigabyte. */
const coverageOf = memoize(async (path: string): Promise<Uint32Array> => {
  const font = await open(path);
  return Uint32Array.from(attempt(() => font?.characterSet)[1] ?? []);
});

/** fontkit remembers what a glyph stood for when first met. One met as part of another would be shaped as no letter. */
export function primed(font: Font): Font {
  for (const codePoint of font.characterSet) attempt(() => font.glyphForCodePoint(codePoint));
  return font;
}

const kept = memoize(async (path: string): Promise<Font | undefined> => {
  const font = await open(path);
  return font && primed(font);
});

const hasOutline = (font: Font, codePoint: number): boolean =>
  attempt(
    () => font.hasGlyphForCodePoint(codePoint) && font.glyphForCodePoint(codePoint).path.toSVG() !== "",
  )[1] ?? false;

/** Of the 128 code points around a letter. A font with fewer only borrows from that script, and could not join its words. */
const WHOLE_SCRIPT = 40;

export async function systemFontFor(codePoint: number): Promise<Font | undefined> {
  let borrower: Font | undefined;
  for (const path of await fontFiles()) {
    const coverage = await coverageOf(path);
    if (!coverage.includes(codePoint)) continue;
    const isWhole = coverage.filter((other) => other >> 7 === codePoint >> 7).length >= WHOLE_SCRIPT;
    const font = isWhole || !borrower ? await kept(path) : undefined;
    if (!font || !hasOutline(font, codePoint)) continue;
    if (isWhole) return font;
    borrower = font;
  }
  return borrower;
}
