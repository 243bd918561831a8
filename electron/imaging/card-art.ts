import { sumBy } from "es-toolkit";
import sharp from "sharp";
import { rosette, schemeOf } from "./artwork.ts";

const WIDTH = 512;
const HEIGHT = 768;
const CENTRE = { x: 256, y: 312 };
/** In characters. A long name gets longer lines, in smaller type. */
const LINE = { short: 20, long: 28 };
const MOST_LINES = 3;
/** These take the room of two Latin letters. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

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
