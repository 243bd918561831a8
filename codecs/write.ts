/** From personas to files: write, read back, compare. */
import { compact, uniq } from "es-toolkit";
import { isFilled } from "../shared/body-fields.ts";
import type { Refusal } from "../shared/export-plan.ts";
import { countOf } from "../shared/library-wording.ts";
import type { Loss } from "../shared/losses.ts";
import { sha256 } from "./carriers/bytes.ts";
import { zip } from "./carriers/zip.ts";
import type { NamedBytes, Row, Target } from "./codec.ts";
import { type Edit, editFile } from "./edit.ts";
import { safeStem, stemOf, uniqueNames } from "./file-names.ts";
import { memoryFolder } from "./folder.ts";
import { gather } from "./gather.ts";
import { keptValues } from "./kept-values.ts";
import { type Comparison, compare } from "./loss-report.ts";
import {
  type Exportable,
  type ExportContext,
  type ExportOptions,
  extrasOf,
  isOwn,
  isPictureChanged,
  macrosOf,
  offersFor,
  outgoing,
  pronounSpeller,
  rowIn,
  type Source,
  withOptions,
} from "./outgoing.ts";
import { type PersonaFile, readPersonaFile, rowOf } from "./read.ts";
import { ORIGINAL, platformOf, TARGETS, targetFor } from "./registry.ts";

export interface Written {
  files: NamedBytes[];
  /** Every field of every persona, the kept ones too. */
  report: Loss[];
  /** Personas that the target cannot take. The others are still written. */
  refused: Refusal[];
  /** What to know before using or sharing the files. */
  cautions: string[];
  /** What each written persona reads back as. */
  rows: Row[];
}

type Sourced = Exportable & { source: Source };

async function editOf(persona: Sourced, context: ExportContext): Promise<Edit> {
  const { draft, source } = persona;
  const isRequired = source.file.opened.picture !== undefined;
  const picture = isPictureChanged(persona)
    ? { png: await context.picture(draft, { isRequired }) }
    : undefined;
  return { key: source.key, before: source.imported, after: draft, picture };
}

/** The source file already is what the target would write, and holds nothing but this persona. */
function isSpliceable(persona: Exportable, { sameAs }: Target): persona is Sourced {
  if (!persona.source || !sameAs) return false;
  const { codec, opened, warnings } = persona.source.file;
  const isAllOurs =
    codec.editPayloads || opened.payloads.every((payload) => codec.read(payload, opened.carrier, []));
  return (
    codec.id === sameAs.format &&
    opened.carrier === sameAs.carrier &&
    opened.isStandard &&
    !warnings.length &&
    !!isAllOurs
  );
}

async function readBack(files: NamedBytes[], count: number): Promise<Row[]> {
  const folder = memoryFolder(files);
  let rows: Row[] = [];
  for (const file of files) {
    if (rows.length < count) rows = rows.concat((await gather(file, folder)).personas.map(({ row }) => row));
  }
  if (rows.length === count) return rows;
  throw new Error(
    `The export read back as ${rows.length} personas instead of ${count}, so it was not written.`,
  );
}

function stampOf({ source }: Exportable): string | undefined {
  const stamp = source?.imported.body.attribution?.source;
  return source && stamp?.startsWith(platformOf(source.file.codec).id) ? stamp : undefined;
}

function reportFor(persona: Exportable, target: Target, options: ExportOptions, back: Row): Loss[] {
  const { source } = persona;
  const draft = withOptions(persona, target, options);
  const isSpelt = options.spellOutPronouns && offersFor(persona, target).spellOutPronouns;
  const spell = isSpelt ? pronounSpeller(persona) : String;
  const comparison: Comparison = {
    draft,
    back,
    extras: extrasOf(persona).map(({ label, text }) => ({ label, text: spell(text) })),
    stamp: stampOf(persona),
    macros: macrosOf(target),
    target,
  };
  if (source && !isOwn(persona, target)) {
    const { codec } = source.file;
    const row = rowIn(source);
    const values = keptValues(codec, row).filter(({ key }) => !row.readKeys?.includes(key));
    comparison.leftBehind = { app: platformOf(codec).label, values };
  }
  const report = compare(comparison);
  const message = "Pronoun macros are spelt out as words.";
  return isSpelt
    ? [
        ...report,
        { persona: draft.body.name, field: "macros", label: "Pronoun macros", kind: "changed", message },
      ]
    : report;
}

async function writeTarget(
  target: Target,
  personas: Exportable[],
  options: ExportOptions,
  shared: ExportContext,
): Promise<Written> {
  const written: Written = { files: [], report: [], refused: [], cautions: [], rows: [] };
  const accepted = personas.filter(({ draft }) => {
    const cause = isFilled(draft.body.name) ? target.refusal?.(draft) : "it has no name yet";
    const persona = draft.body.name.trim() || "A persona";
    if (cause) written.refused.push({ persona, message: `${persona} cannot be exported: ${cause}.` });
    return !cause;
  });
  const uniqueStem = uniqueNames();
  const groups = target.isCombined && accepted.length ? [accepted] : accepted.map((persona) => [persona]);
  for (const [order, group] of groups.entries()) {
    // Marinara's files have no id, so their times of creation must tell namesakes apart.
    const context = { ...shared, now: new Date(shared.now.getTime() + order) };
    const adjusted = group.map((persona) => ({ ...persona, draft: withOptions(persona, target, options) }));
    const stemFor = ({ draft }: Exportable): string => uniqueStem(safeStem(draft.body.name));
    const [first] = adjusted;
    let files: NamedBytes[];
    if (first && isSpliceable(first, target)) {
      const bytes = editFile(first.source.file, [await editOf(first, context)]);
      files = [{ name: stemFor(first) + target.sameAs?.extension, bytes }];
    } else {
      const prepared = [];
      for (const persona of adjusted)
        prepared.push(await outgoing(persona, target, stemFor(persona), context));
      files = target.write(prepared, context);
    }
    for (const [index, back] of (await readBack(files, group.length)).entries()) {
      written.rows.push(back);
      written.report.push(...reportFor(group[index] as Exportable, target, options, back));
    }
    const archiveName = target.archiveName?.(context);
    written.files.push(...(archiveName ? [{ name: archiveName, bytes: zip(files, context.now) }] : files));
  }
  return written;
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
async function writeOriginals(personas: Exportable[], context: ExportContext): Promise<Written> {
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

export function writePersonas(
  targetId: string,
  personas: Exportable[],
  options: ExportOptions,
  context: ExportContext,
): Promise<Written> {
  return targetId === ORIGINAL
    ? writeOriginals(personas, context)
    : writeTarget(targetFor(targetId), personas, options, context);
}
