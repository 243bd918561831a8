/** Sheets are for reading. Nothing imports them, so they are not read back and make no link. */
import { sumBy } from "es-toolkit";
import type { Written } from "../../codecs/codec.ts";
import { safeStem, uniqueNames } from "../../codecs/common/file-names.ts";
import { type Exportable, type ExportOptions, filingOf } from "../../codecs/write/outgoing.ts";
import { fitPortrait, isUnreadable, type PictureSource } from "../../codecs/write/portrait.ts";
import { aboutCopy, copiesOf, variantRemarks } from "../../codecs/write/variants.ts";
import { type Loss, lossOf } from "../../shared/lenses/losses.ts";
import { blockField, blockTitle } from "../../shared/persona/blocks.ts";
import { FIELD_LABELS, FIELD_PATHS, getField, isFilled } from "../../shared/persona/body-fields.ts";
import { type Sheet, sheetMarkdown, sheetOf } from "../../shared/persona/sheet.ts";
import { SHEET_PICTURE } from "../../shared/reports/friend-files.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Imaging } from "../imaging/imaging.ts";

/** About ten pages. */
const MOST_LINES = 500;
const LINE_LENGTH = 80;
const PORTRAIT = { size: { width: 400, height: 560 } };

function reportFor(persona: Exportable, sheet: Sheet, isPicture: boolean): Loss[] {
  const { body } = persona.draft;
  const shown = new Set([
    ...["name", "identity.tagline", "identity.pronounSet", "presentation.colors", "sectionOrder"],
    ...(isPicture ? ["media.portrait", "presentation.signatureColor"] : []),
    ...[...sheet.details, ...sheet.parts].map(({ field }) => field),
  ]);
  const { tags, folder } = filingOf(persona);
  const fields = [
    ...FIELD_PATHS.map((field) => ({ field, label: FIELD_LABELS[field], value: getField(body, field) })),
    ...(body.blocks ?? []).map((block) => ({
      field: blockField(block.id),
      label: blockTitle(block),
      value: block.text,
    })),
    { field: "tags", label: "Tags", value: tags },
    { field: "folder", label: "Folder", value: folder },
  ];
  return fields
    .filter(({ value }) => isFilled(value))
    .map(({ field, label }) =>
      lossOf(body.name, field, label, { reason: shown.has(field) ? "kept" : "no-place" }),
    );
}

function checkFits({ name, parts, details }: Sheet, isPicture: boolean): void {
  if (!isFilled(name)) throw new StudioError("refused", "It has no name yet.");
  const lines = [...details, ...parts].flatMap(({ text }) => text.split("\n"));
  if (isPicture && sumBy(lines, ({ length }) => Math.ceil(length / LINE_LENGTH)) > MOST_LINES)
    throw new StudioError("refused", "Its text is too long for a picture. Markdown takes any length.");
}

/** Without `drawSheet` nothing is drawn, and each picture's file is empty. */
export async function writeSheets(
  target: string,
  personas: Exportable[],
  options: ExportOptions,
  pictures: PictureSource,
  { drawSheet, unlettered }: Pick<Imaging, "unlettered"> & Partial<Imaging>,
): Promise<Written> {
  const written: Written = { files: [], report: [], refused: [], cautions: [], rows: [], copies: [] };
  const isPicture = target === SHEET_PICTURE;
  const unique = uniqueNames();

  async function write(copy: Exportable): Promise<void> {
    const { draft, variant } = copy;
    const sheet = sheetOf(draft);
    checkFits(sheet, isPicture);
    const stem = safeStem([sheet.name, variant?.name, "sheet"].filter(isFilled).join(" - "));
    const fitted = isPicture ? await fitPortrait(draft, PORTRAIT, pictures) : undefined;
    const remarks = [...(fitted?.remarks ?? []), ...variantRemarks(copy)].map(({ field, label, fate }) =>
      lossOf(sheet.name, field, label, fate),
    );
    const rest = reportFor(copy, sheet, isPicture).filter(
      (loss) => !remarks.some(({ field }) => field === loss.field),
    );
    written.report.push(...aboutCopy([...rest, ...remarks], copy));
    written.cautions.push(...remarks.filter(isUnreadable).map(({ message }) => `${sheet.name}: ${message}`));
    const markdown = sheetMarkdown(sheet);
    if (!isPicture)
      return void written.files.push({ name: `${unique(stem)}.md`, bytes: Buffer.from(markdown) });
    const lacking = await unlettered(markdown);
    if (lacking.length) written.cautions.push(letteringCaution(sheet.name, lacking));
    const pages = (await drawSheet?.(sheet, fitted?.picture)) ?? [new Uint8Array()];
    for (const [index, bytes] of pages.entries())
      written.files.push({ name: `${unique(index ? `${stem} ${index + 1}` : stem)}.png`, bytes });
  }

  for (const persona of personas) {
    try {
      for (const copy of copiesOf(persona, {}, options)) await write(copy);
    } catch (error) {
      if (!(error instanceof StudioError)) throw error;
      const name = persona.draft.body.name.trim() || "A persona";
      written.refused.push({ persona: name, message: `${name} cannot be exported. ${error.message}` });
    }
  }
  return written;
}

const MOST_SHOWN = 12;

export function letteringCaution(name: string, lacking: string[]): string {
  const shown = lacking.slice(0, MOST_SHOWN).join(" ") + (lacking.length > MOST_SHOWN ? " …" : "");
  return `${name}: The picture leaves out what it has no letters for: ${shown}`;
}
