import type { Written } from "../../codecs/codec.ts";
import type { Exportable, ExportContext, ExportOptions } from "../../codecs/write/outgoing.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { sheetOf } from "../../shared/persona/sheet.ts";
import { DESIGNED_CARD, isSheet } from "../../shared/reports/friend-files.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { letteringCaution, writeSheets } from "./sheets.ts";

/** A designed card is our own card with another picture. */
export const fileTargetOf = (id: string): string => (id === DESIGNED_CARD ? lensFor("full").target : id);

/** `writePersonas`, for the files that are made for a friend too. A plan leaves out the slow `draw` operations. */
export async function writeAny(
  target: string,
  personas: Exportable[],
  options: ExportOptions,
  context: ExportContext,
  imaging: Pick<Imaging, "unlettered"> & Partial<Imaging>,
): Promise<Written> {
  if (isSheet(target)) return writeSheets(target, personas, options, context, imaging);
  if (target !== DESIGNED_CARD) return writePersonas(target, personas, options, context);
  const cautions: string[] = [];
  const face: ExportContext["face"] = async (draft, portrait) => {
    const { name, tagline, color, palette } = sheetOf(draft);
    const lacking = await imaging.unlettered(`${name} ${tagline ?? ""}`);
    if (lacking.length) cautions.push(letteringCaution(name, lacking));
    const drawn = await imaging.drawDesignedCard?.({ name, tagline, color, palette }, portrait);
    return drawn ?? ((await context.picture(draft, { isRequired: true })) as Uint8Array);
  };
  const written = await writePersonas(fileTargetOf(target), personas, options, { ...context, face });
  return { ...written, cautions: [...written.cautions, ...cautions] };
}
