import { type Loss, lossOf } from "../../shared/lenses/losses.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { injectedText, joinParagraphs } from "../../shared/persona/injected-text.ts";
import type { Refusal } from "../../shared/reports/export-plan.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import { openFile } from "../carriers/open.ts";
import { zip } from "../carriers/zip.ts";
import type { Outgoing, Remark, Row, Target, Written } from "../codec.ts";
import { safeStem, uniqueNames } from "../common/file-names.ts";
import { memoryFolder } from "../common/folder.ts";
import { keptValues } from "../common/kept-values.ts";
import type { WrittenLorebook } from "../lorebook/export.ts";
import { type Gathered, gather } from "../read/gather.ts";
import { ORIGINAL, platformOf, TARGETS, targetFor } from "../registry.ts";
import { editFile } from "./edit.ts";
import { packerFor, storedPlaces } from "./lorebooks.ts";
import { type Comparison, compare } from "./loss-report.ts";
import {
  type Exportable,
  type ExportContext,
  type ExportOptions,
  extrasOf,
  filingOf,
  foreignSources,
  forTarget,
  macrosOf,
  outgoing,
  pronounsFor,
  rowIn,
  stampOf,
  withOptions,
} from "./outgoing.ts";
import { isUnreadable } from "./portrait.ts";
import { pronounFates, pronounWriter } from "./pronouns.ts";
import { aboutCopy, copiesOf, variantRemarks } from "./variants.ts";
import { editOf, type Sourced, writeOriginals } from "./write-originals.ts";

type Sent = Pick<Outgoing, "lorebooks" | "remarks">;

/** The source file already is what the target would write, and holds nothing but this persona. */
function isSpliceable(
  persona: Exportable,
  { sameAs, lorebookSlot }: Target,
  { withLorebooks }: ExportOptions,
): persona is Sourced {
  if (!persona.source || !sameAs || persona.variant) return false;
  // Lorebooks inside a file are written anew, or left out.
  const getsLorebooks =
    withLorebooks && lorebookSlot && !lorebookSlot.isBeside && storedPlaces(persona.draft).size > 0;
  const row = rowIn(persona.source);
  if (getsLorebooks || row.lorebooks?.length || row.hasFace) return false;
  const { codec, opened, warnings } = persona.source.file;
  return (
    codec.id === sameAs.format &&
    opened.carrier === sameAs.carrier &&
    opened.isStandard &&
    !warnings.length &&
    // Last, since it reads the whole file again, and that may be a backup of thousands.
    Boolean(codec.editPayloads || opened.payloads.every((payload) => codec.read(payload, opened.carrier, [])))
  );
}

async function readBack(target: Target, files: NamedBytes[], count: number): Promise<Gathered["personas"]> {
  const folder = memoryFolder(files);
  let rows: Gathered["personas"] = [];
  for (const file of files) {
    if (rows.length < count)
      rows = rows.concat((await gather(file, folder, openFile(file, target.carrier))).personas);
  }
  if (rows.length === count) return rows;
  throw new Error(
    `The export read back as ${rows.length} personas instead of ${count}, so it was not written.`,
  );
}

function lostSourceRemarks({ lostSource }: Exportable): Remark[] {
  if (!lostSource) return [];
  const { fileName, cause } = lostSource;
  return [
    { field: "original", label: `Any other data from ${fileName}`, fate: { reason: "unreadable", cause } },
  ];
}

function reportFor(
  persona: Exportable,
  target: Target,
  options: ExportOptions,
  back: Row,
  { remarks, lorebooks }: Sent,
): Loss[] {
  const draft = withOptions(persona, target, options);
  const spell = pronounWriter(pronounsFor(persona, target), options);
  const comparison: Comparison = {
    draft,
    back,
    lorebooks,
    filing: filingOf(persona),
    remarks: [...remarks, ...lostSourceRemarks(persona), ...variantRemarks(persona)],
    extras: extrasOf(persona).map(({ label, text }) => ({ label, text: spell(text) })),
    stamp: stampOf(persona),
    macros: macrosOf(target),
    target,
  };
  comparison.leftBehind = foreignSources(persona, target).map((source) => {
    const [{ codec }, row] = [source.file, rowIn(source)];
    const values = keptValues(codec, row).filter(({ key }) => !row.readKeys?.includes(key));
    return { app: platformOf(codec).label, values };
  });
  const appended = options.appendExtras ? extrasOf(persona).map(({ text }) => text) : [];
  const fates = pronounFates(joinParagraphs(injectedText(persona.draft), ...appended), spell);
  return [
    ...compare(comparison),
    ...fates.map((fate) => lossOf(draft.body.name, "macros", "Pronoun macros", fate)),
  ];
}

async function writeTarget(
  target: Target,
  personas: Exportable[],
  options: ExportOptions,
  shared: ExportContext,
): Promise<Written> {
  const written: Written = { files: [], report: [], refused: [], cautions: [], rows: [], copies: [] };
  const accepted = personas
    .map((persona) => forTarget(persona, target))
    .filter(({ draft }) => {
      const cause = isFilled(draft.body.name) ? target.refusal?.(draft) : "it has no name yet";
      const persona = draft.body.name.trim() || "A persona";
      if (cause) written.refused.push({ persona, message: `${persona} cannot be exported: ${cause}.` });
      return !cause;
    });
  const uniqueStem = uniqueNames();
  const pack = packerFor(target, shared, options.withLorebooks);
  const { lorebookSlot: slot } = target;
  const beside = new Map<WrittenLorebook, NamedBytes>();
  const placeBeside = (lorebook: WrittenLorebook): string | undefined => {
    if (!slot?.isBeside) return undefined;
    const file = beside.get(lorebook) ?? {
      name: uniqueStem(safeStem(`${lorebook.name} - lorebook`)) + slot.target.extension,
      bytes: lorebook.back.file.bytes,
    };
    beside.set(lorebook, file);
    return file.name;
  };
  const groups = target.isCombined && accepted.length ? [accepted] : accepted.map((persona) => [persona]);
  for (const [order, group] of groups.entries()) {
    // Marinara's files have no id, so their times of creation must tell namesakes apart.
    const context = { ...shared, now: new Date(shared.now.getTime() + order) };
    const adjusted = group.map((persona) => ({ ...persona, draft: withOptions(persona, target, options) }));
    const stemFor = ({ draft, variant }: Exportable): string =>
      uniqueStem(safeStem([draft.body.name, ...(variant ? [variant.name] : [])].join(" - ")));
    const [first] = adjusted;
    let files: NamedBytes[];
    let sent: Sent[];
    if (first && !context.face && isSpliceable(first, target, options)) {
      const edit = await editOf(first, context);
      const bytes = editFile(first.source.file, [edit]);
      const { lorebooks, remarks } = await pack(first.draft);
      sent = [{ lorebooks, remarks: [...remarks, ...edit.remarks] }];
      files = [{ name: stemFor(first) + target.sameAs?.extension, bytes }];
    } else {
      const prepared = [];
      for (const persona of adjusted)
        prepared.push(await outgoing(persona, target, stemFor(persona), context, pack));
      files = target.write(prepared, context);
      sent = prepared;
    }
    const archiveName = target.archiveName?.(context);
    for (const [index, { source, row: back }] of (await readBack(target, files, group.length)).entries()) {
      const persona = group[index] as Exportable;
      const { id, variant } = persona;
      const [own, fileName] = [sent[index] as Sent, archiveName ?? source.file.name];
      const lorebooks = own.lorebooks.map((each) => ({
        written: each.written,
        fileName: placeBeside(each.written) ?? fileName,
      }));
      written.copies.push({ id, variant: variant?.id, fileName, codec: source.codec, lorebooks });
      written.rows.push(back);
      written.report.push(...aboutCopy(reportFor(persona, target, options, back, own), persona));
    }
    written.files.push(...(archiveName ? [{ name: archiveName, bytes: zip(files, context.now) }] : files));
  }
  written.files.push(...beside.values());
  if (target.caution && written.files.length) written.cautions.push(target.caution);
  return written;
}

export async function writePersonas(
  targetId: string,
  personas: Exportable[],
  options: ExportOptions,
  context: ExportContext,
): Promise<Written> {
  const target = targetId === ORIGINAL ? undefined : targetFor(targetId);
  const refused: Refusal[] = [];
  const copies = personas.flatMap((persona) => {
    const { name } = persona.draft.body;
    const holdsVariants = TARGETS.some(
      (each) => each.holdsVariants && each.sameAs?.format === persona.source?.file.codec.id,
    );
    try {
      return copiesOf(persona, target ?? { holdsVariants }, options);
    } catch (error) {
      if (!(error instanceof StudioError)) throw error;
      refused.push({ persona: name, message: `${name} cannot be exported. ${error.message}` });
      return [];
    }
  });
  const written = await (target
    ? writeTarget(target, copies, options, context)
    : writeOriginals(copies, context));
  written.refused.unshift(...refused);
  const damage = written.report.filter(isUnreadable).map(({ persona, message }) => `${persona}: ${message}`);
  return { ...written, cautions: [...damage, ...written.cautions] };
}
