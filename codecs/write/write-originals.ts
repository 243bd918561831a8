/** The target `original`: each source file given back, with its edits. */

import { compact, uniq } from "es-toolkit";
import { countOf } from "../../shared/library/wording.ts";
import { sha256 } from "../carriers/bytes.ts";
import { openFile } from "../carriers/open.ts";
import type { Remark, Written } from "../codec.ts";
import { safeStem, stemOf, uniqueNames } from "../common/file-names.ts";
import { isFiledAlike } from "../common/filing.ts";
import { type PersonaFile, readPersonaFile, rowOf } from "../read/read.ts";
import { TARGETS } from "../registry.ts";
import { type Edit, editFile } from "./edit.ts";
import { compare } from "./loss-report.ts";
import {
  type Exportable,
  type ExportContext,
  extrasOf,
  filingOf,
  isPictureChanged,
  rowIn,
  type Source,
  stampOf,
} from "./outgoing.ts";
import { fitPortrait, isUnreadable } from "./portrait.ts";
import { aboutCopy, variantRemarks } from "./variants.ts";

export type Sourced = Exportable & { source: Source };

async function newPicture(
  persona: Sourced,
  context: ExportContext,
): Promise<Pick<Edit, "picture"> & { remarks: Remark[] }> {
  if (!isPictureChanged(persona)) return { remarks: [] };
  const { opened, codec } = persona.source.file;
  const animations = codec.animations?.filter((mime) => opened.carrier !== "png" || mime === "image/png");
  const slot = { isRequired: opened.picture !== undefined, animations };
  const { picture, remarks } = await fitPortrait(persona.draft, slot, context);
  // The file's own picture is better than a drawn card.
  return remarks.some(isUnreadable) ? { remarks } : { picture: { bytes: picture }, remarks };
}

export async function editOf(
  persona: Sourced,
  context: ExportContext,
): Promise<Edit & { remarks: Remark[] }> {
  const { draft, source } = persona;
  const [ours, theirs] = [filingOf(persona), rowIn(source).filing];
  const isRefiled = !isFiledAlike(ours.tags, theirs?.tags) || !isFiledAlike(ours.folder, theirs?.folder);
  const filing = isRefiled ? ours : undefined;
  return {
    key: source.key,
    before: source.imported,
    after: draft,
    filing,
    ...(await newPicture(persona, context)),
  };
}

function refusalOf({ draft, source, lostSource }: Exportable): string | undefined {
  const { name } = draft.body;
  if (lostSource && !source)
    return `The original file of ${name}, ${lostSource.fileName}, cannot be read. ${lostSource.cause}`;
  if (!source) return `${name} was made here, so it has no original file.`;
  const { harm } = source.file.codec;
  // A file that came that way goes back with a caution.
  const cause = !harm?.(source.imported) && harm?.(draft);
  return cause ? `${name} cannot be exported: ${cause}.` : undefined;
}

function cautionsFor({ file, codec, rows }: PersonaFile, chosen: number): string[] {
  const [first] = rows;
  const refusal =
    first &&
    (codec.harm ?? TARGETS.find(({ sameAs }) => sameAs?.format === codec.id)?.refusal)?.(first.draft);
  return compact([
    rows.length > chosen &&
      `${file.name} also holds ${countOf(rows.length - chosen, "other persona")}, as imported.`,
    refusal && `${refusal}.`,
    codec.caution,
  ]);
}

/** Each source file once, whole, with the edits of the personas given. */
export async function writeOriginals(personas: Exportable[], context: ExportContext): Promise<Written> {
  const written: Written = { files: [], report: [], refused: [], cautions: [], rows: [], copies: [] };
  const groups: { file: PersonaFile; members: Map<string, Sourced> }[] = [];
  for (const persona of personas) {
    const { source, draft } = persona;
    const message = refusalOf(persona);
    if (message) written.refused.push({ persona: draft.body.name, message });
    if (message || !source) continue;
    // Two copies of one persona cannot share a file.
    const group = groups.findLast(({ file, members }) => file === source.file && !members.has(source.key));
    const members = (group?.members ?? new Map()).set(source.key, { ...persona, source });
    if (!group) groups.push({ file: source.file, members });
  }
  const uniqueName = uniqueNames();
  for (const { file: source, members } of groups) {
    const edits = [];
    for (const persona of members.values()) edits.push(await editOf(persona, context));
    const stem = stemOf(source.file.name);
    const file = { name: source.file.name, bytes: editFile(source, edits) };
    const safeName = /[<>:"/\\|?*\p{Cc}]/u.test(stem) ? safeStem(stem) : stem;
    const fileName = uniqueName(safeName, file.name.slice(stem.length));
    const reread =
      file.bytes === source.file.bytes
        ? source
        : readPersonaFile(file, openFile(file, source.opened.carrier));
    for (const [index, persona] of [...members.values()].entries()) {
      const { key, imported } = persona.source;
      const row = rowOf(reread, key);
      const isStale =
        isPictureChanged(persona) &&
        row.portrait &&
        sha256(row.portrait) === imported.body.media?.portrait?.ref;
      const back = isStale ? { ...row, portrait: undefined } : row;
      // What fitting did to a picture is of no interest when the file has no place for one.
      const remarks = (edits[index]?.remarks ?? []).filter((remark) => back.portrait || isUnreadable(remark));
      written.copies.push({ id: persona.id, variant: persona.variant?.id, fileName, codec: reread.codec });
      written.rows.push(back);
      written.report.push(
        ...aboutCopy(
          compare({
            draft: persona.draft,
            back,
            filing: filingOf(persona),
            remarks: [...remarks, ...variantRemarks(persona)],
            extras: extrasOf(persona),
            stamp: stampOf(persona),
          }),
          persona,
        ),
      );
    }
    written.cautions.push(...cautionsFor(reread, members.size));
    written.files.push({ ...file, name: fileName });
  }
  return { ...written, cautions: uniq(written.cautions) };
}
