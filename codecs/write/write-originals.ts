/** The target `original`: each source file given back, with its edits. */
import { compact, uniq } from "es-toolkit";
import { countOf } from "../../shared/library/wording.ts";
import { sha256 } from "../carriers/bytes.ts";
import type { Written } from "../codec.ts";
import { safeStem, stemOf, uniqueNames } from "../common/file-names.ts";
import { type PersonaFile, readPersonaFile, rowOf } from "../read/read.ts";
import { TARGETS } from "../registry.ts";
import { type Edit, editFile } from "./edit.ts";
import { compare } from "./loss-report.ts";
import {
  type Exportable,
  type ExportContext,
  extrasOf,
  isPictureChanged,
  type Source,
  stampOf,
} from "./outgoing.ts";

export type Sourced = Exportable & { source: Source };

export async function editOf(persona: Sourced, context: ExportContext): Promise<Edit> {
  const { draft, source } = persona;
  const isRequired = source.file.opened.picture !== undefined;
  const picture = isPictureChanged(persona)
    ? { png: await context.picture(draft, { isRequired }) }
    : undefined;
  return { key: source.key, before: source.imported, after: draft, picture };
}

function cautionsFor({ file, codec, rows }: PersonaFile, chosen: number): string[] {
  const [first] = rows;
  const refusal = first && TARGETS.find(({ sameAs }) => sameAs?.format === codec.id)?.refusal?.(first.draft);
  return compact([
    rows.length > chosen &&
      `${file.name} also holds ${countOf(rows.length - chosen, "other persona")}, as imported.`,
    refusal && `${refusal}.`,
    codec.caution,
  ]);
}

/** Each source file once, whole, with the edits of the personas given. */
export async function writeOriginals(personas: Exportable[], context: ExportContext): Promise<Written> {
  const written: Written = { files: [], report: [], refused: [], cautions: [], rows: [] };
  const groups: { file: PersonaFile; members: Map<string, Sourced> }[] = [];
  for (const persona of personas) {
    const { source, draft } = persona;
    if (!source) {
      written.refused.push({
        persona: draft.body.name,
        message: `${draft.body.name} was made here, so it has no original file.`,
      });
      continue;
    }
    // Two copies of one persona cannot share a file.
    const group = groups.findLast(({ file, members }) => file === source.file && !members.has(source.key));
    const members = (group?.members ?? new Map()).set(source.key, { ...persona, source });
    if (!group) groups.push({ file: source.file, members });
  }
  const uniqueName = uniqueNames();
  for (const { file: source, members } of groups) {
    const edits: Edit[] = [];
    for (const persona of members.values()) edits.push(await editOf(persona, context));
    const stem = stemOf(source.file.name);
    const file = { name: source.file.name, bytes: editFile(source, edits) };
    const reread = file.bytes === source.file.bytes ? source : readPersonaFile(file);
    for (const persona of members.values()) {
      const { key, imported } = persona.source;
      const row = rowOf(reread, key);
      const isStale =
        isPictureChanged(persona) &&
        row.portrait &&
        sha256(row.portrait) === imported.body.media?.portrait?.ref;
      const back = isStale ? { ...row, portrait: undefined } : row;
      written.rows.push(back);
      written.report.push(
        ...compare({ draft: persona.draft, back, extras: extrasOf(persona), stamp: stampOf(persona) }),
      );
    }
    written.cautions.push(...cautionsFor(reread, members.size));
    const safeName = /[<>:"/\\|?*\p{Cc}]/u.test(stem) ? safeStem(stem) : stem;
    written.files.push({ ...file, name: uniqueName(safeName, file.name.slice(stem.length)) });
  }
  return { ...written, cautions: uniq(written.cautions) };
}
