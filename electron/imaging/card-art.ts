import { createHash } from "node:crypto";
import { attemptAsync, range, sumBy } from "es-toolkit";
import sharp from "sharp";

const WIDTH = 512;
const HEIGHT = 768;
const CENTRE = { x: 256, y: 312 };
const FALLBACK_COLOURS = ["#6d5bd0", "#2f7fb8", "#1f8f7c", "#b8672f", "#b8466b", "#5b7f2f", "#8a4fb0"];
/** In characters. A long name gets longer lines, in smaller type. */
const LINE = { short: 20, long: 28 };
const MOST_LINES = 3;
/** These take the room of two Latin letters. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

interface Scheme {
  seed: Buffer;
  /** The persona's colour, with each channel scaled by `keep` and raised by `add`. */
  tone(keep: number, add: number): string;
}

export async function schemeOf(name: string, color: string | undefined): Promise<Scheme> {
  const seed = createHash("sha256").update(name).digest();
  const base = (await rgbOf(color)) ?? (await rgbOf(FALLBACK_COLOURS[seed.readUInt8(0) % 7])) ?? [];
  return {
    seed,
    tone: (keep, add) => `rgb(${base.map((value) => Math.round(value * keep + add)).join(",")})`,
  };
}

/** A 512 x 768 PNG for a persona with no portrait. The same name and colour always give the same card. */
export async function drawCard({ name, color }: { name: string; color?: string }): Promise<Uint8Array> {
  const { letter, wordsToLetter } = await import("./lettering.ts");
  const { seed, tone } = await schemeOf(name, color);

  const words = await wordsToLetter(name);
  const initials = initialsOf(words);
  const lines = initials ? linesOf(words) : [];
  const centre = initials ? CENTRE : { ...CENTRE, y: HEIGHT / 2 };
  const size = lines.some((line) => columnsOf(line) > LINE.short) ? 28 : 38;
  const lettering = await Promise.all([
    letter(initials, { ...centre, size: 108, maxWidth: 164, centred: true, balanced: true }),
    ...lines.map((line, index) =>
      letter(line, {
        x: centre.x,
        y: 646 + (index - lines.length / 2) * size * 1.3,
        size,
        maxWidth: 410,
        centred: true,
      }),
    ),
  ]);

  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">
    <radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="${centre.x}" cy="${centre.y - 90}" r="600">
      <stop stop-color="${tone(0.74, 14)}"/><stop offset="1" stop-color="${tone(0.16, 10)}"/>
    </radialGradient>
    <rect width="${WIDTH}" height="${HEIGHT}" fill="url(#glow)"/>
    <g fill="none" stroke="${tone(0.3, 178)}">
      <rect x="20.5" y="20.5" width="${WIDTH - 41}" height="${HEIGHT - 41}" rx="14" opacity=".3"/>
      <g transform="translate(${centre.x} ${centre.y})">
        <g opacity=".42">${rosette(seed.readUInt8(1), 116, 204)}</g>
        <circle r="110" fill="${tone(0.26, 10)}" fill-opacity=".8" stroke-width="1.5"/>
        ${initials ? "" : rosette(seed.readUInt8(2), 14, 94)}
      </g>
    </g>
    <g fill="${tone(0.06, 240)}">${lettering.join("")}</g>
  </svg>`;
  return sharp(Buffer.from(svg)).removeAlpha().png().toBuffer();
}

/** Signature colours are free text; whatever sharp does not know as a colour counts as none. */
export async function rgbOf(colour: string | undefined): Promise<number[] | undefined> {
  if (!colour) return undefined;
  const [, pixel] = await attemptAsync(() =>
    sharp({ create: { width: 1, height: 1, channels: 3, background: colour.trim() } })
      .raw()
      .toBuffer(),
  );
  return pixel ? [...pixel] : undefined;
}

/** With its vowel signs and conjuncts. A Thai or Lao vowel that is written ahead of its consonant is no initial. */
function firstLetterOf(word: string): string | undefined {
  const letters = Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
  return letters.find((letter) => /^(?!\p{Logical_Order_Exception})[\p{L}\p{N}]/u.test(letter));
}

/** A script without capitals gets one letter: two would join, or read as a word. */
function initialsOf(words: string[]): string {
  const [first = "", ...rest] = words.flatMap((word) => firstLetterOf(word) ?? []);
  const both = first + (rest.at(-1) ?? "");
  return (/\p{Lo}/u.test(both) ? first : both).toUpperCase();
}

function columnsOf(text: string): number {
  return sumBy([...text], (character) => (WIDE.test(character) ? 2 : 1));
}

/** Wraps at spaces, hyphens and the dots that part a Japanese name, and inside a word only when it is longer than a line. */
function linesOf(words: string[]): string[] {
  const text = words.join(" ");
  const width = (columnsOf(text) > 2 * LINE.short ? LINE.long : LINE.short) / (WIDE.test(text) ? 2 : 1);
  const lines =
    text.match(new RegExp(`\\S.{0,${width - 1}}(?:(?<=[-・·])|(?= |$))|\\S{${width}}`, "gu")) ?? [];
  if (lines.length <= MOST_LINES) return lines;
  return lines.slice(0, MOST_LINES).with(-1, `${lines[MOST_LINES - 1]}…`);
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
