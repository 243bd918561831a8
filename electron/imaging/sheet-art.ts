import { chunk, sumBy } from "es-toolkit";
import sharp from "sharp";
import { type Sheet, swatchCaption } from "../../shared/persona/sheet.ts";
import { fillOf, schemeOf, svgOf } from "./artwork.ts";
import { withPicture } from "./open-picture.ts";
import { type Column, placed, typeset } from "./typeset.ts";

const WIDTH = 1080;
/** Chat apps shrink a taller picture until it cannot be read. */
const PAGE_HEIGHT = 2200;
const MARGIN = 64;
const PORTRAIT = { width: 240, height: 336 };
const FULL = { x: MARGIN, width: WIDTH - 2 * MARGIN };
const [PAPER, INK] = ["#fbf9f5", "#26231f"];
const SWATCHES_IN_A_ROW = 3;

/** A strip of the page, which is never cut. */
interface Row {
  height: number;
  /** With the strip's top at 0. */
  svg: string;
  /** A heading, which goes to the next page with its text. */
  staysWithNext?: boolean;
}

const gap = (height: number): Row => ({ height, svg: "" });
const heightOf = (rows: Row[]): number => sumBy(rows, ({ height }) => height);
const stacked = (rows: Row[], top: number): string =>
  rows.map(({ svg }, index) => placed(svg, top + heightOf(rows.slice(0, index)), INK)).join("");

async function textRows(text: string, column: Column, fill: string): Promise<Row[]> {
  const height = Math.round(column.size * 1.5);
  const rows = [];
  for (const paragraph of text.replace(/\n\s*\n/g, "\n\n").split("\n")) {
    const lines = await typeset(paragraph, column);
    if (!lines.length) rows.push(gap(Math.round(height / 2)));
    for (const line of lines) rows.push({ height, svg: placed(line, column.size * 1.1, fill) });
  }
  return rows;
}

async function swatchRows({ palette }: Sheet): Promise<Row[]> {
  const width = FULL.width / SWATCHES_IN_A_ROW;
  const swatches = await Promise.all(
    palette.map(async (swatch, index) => {
      const x = MARGIN + (index % SWATCHES_IN_A_ROW) * width;
      const column = { x: x + 48, width: width - 64, size: 20, mostLines: 1 };
      const [caption = ""] = await typeset(swatchCaption(swatch) || swatch.hex, column);
      const fill = (await fillOf(swatch.hex)) ?? "none";
      return `<circle cx="${x + 18}" cy="26" r="17" fill="${fill}" stroke="#0003"/>${placed(caption, 33, INK)}`;
    }),
  );
  return chunk(swatches, SWATCHES_IN_A_ROW).map((row) => ({ height: 50, svg: row.join("") }));
}

function paginate(rows: Row[]): Row[][] {
  const pages: Row[][] = [[]];
  for (const row of rows) {
    const page = pages.at(-1) as Row[];
    if (heightOf(page) + row.height <= PAGE_HEIGHT - 2 * MARGIN) page.push(row);
    else pages.push([...page.splice(page.findLastIndex(({ staysWithNext }) => !staysWithNext) + 1), row]);
  }
  return pages;
}

/** One PNG for each page, 1080 pixels wide and as tall as its text. */
export async function drawSheet(sheet: Sheet, portrait?: Uint8Array): Promise<Uint8Array[]> {
  const { tone } = await schemeOf(sheet.name, sheet.color);
  const indent = portrait ? PORTRAIT.width + 44 : 0;
  const beside = { x: MARGIN + indent, width: FULL.width - indent };
  const title = [
    ...(await textRows(
      sheet.name.replace(/\s+/g, " "),
      { ...beside, size: 54, mostLines: 3 },
      tone(0.05, 242),
    )),
    ...(await textRows(
      (sheet.tagline ?? "").replace(/\s+/g, " "),
      { ...beside, size: 27, mostLines: 6 },
      tone(0.3, 172),
    )),
  ];
  const inner = Math.max(heightOf(title), portrait ? PORTRAIT.height : 0);
  const band = `<rect y="${-MARGIN}" width="${WIDTH}" height="${inner + 2 * MARGIN}" fill="${tone(0.24, 12)}"/>`;
  const rows: Row[] = [
    { height: inner + MARGIN, svg: band + stacked(title, (inner - heightOf(title)) / 2) },
    gap(sheet.details.length ? 36 : 4),
  ];
  const accent = tone(0.45, 0);
  for (const { title: label, text } of sheet.details) {
    const [own] = await textRows(label, { ...FULL, size: 24 }, accent);
    const value = await textRows(text, { x: MARGIN + 150, width: FULL.width - 150, size: 24 }, INK);
    rows.push({ height: 0, svg: own?.svg ?? "", staysWithNext: true }, ...value);
  }
  const addPart = async (heading: string, content: Row[]): Promise<void> => {
    const rule = {
      height: 14,
      svg: `<rect x="${MARGIN}" y="2" width="${FULL.width}" height="1" fill="${accent}" opacity=".3"/>`,
    };
    const head = [...(await textRows(heading, { ...FULL, size: 29, mostLines: 2 }, accent)), rule];
    rows.push(gap(32), ...head.map((row) => ({ ...row, staysWithNext: true })), ...content);
  };
  if (sheet.palette.length) await addPart("Palette", await swatchRows(sheet));
  for (const part of sheet.parts)
    await addPart(part.title, await textRows(part.text, { ...FULL, size: 24 }, INK));

  const fitted =
    portrait && (await withPicture(portrait, (picture) => picture.resize(PORTRAIT).png().toBuffer()));
  const pictures = [];
  for (const [index, page] of paginate(rows).entries()) {
    const height = Math.ceil(heightOf(page)) + 2 * MARGIN;
    const svg = svgOf(
      WIDTH,
      height,
      `<rect width="${WIDTH}" height="${height}" fill="${PAPER}"/>${stacked(page, MARGIN)}`,
    );
    const layers = fitted && !index ? [{ input: fitted, left: MARGIN, top: MARGIN }] : [];
    // A page of outlines can pass the size at which the SVG reader suspects a bomb.
    pictures.push(await sharp(svg, { unlimited: true }).composite(layers).png().toBuffer());
  }
  return pictures;
}
