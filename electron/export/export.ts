/** Takes personas out: the one way out, for the window, the command line and the local API alike. */

import { randomUUID } from "node:crypto";
import { memoize, uniqBy } from "es-toolkit";
import { checkedPicture, type PictureInfo } from "../../codecs/carriers/picture.ts";
import { isPng } from "../../codecs/carriers/png-chunks.ts";
import { makeCard } from "../../codecs/carriers/png-text.ts";
import type { Written } from "../../codecs/codec.ts";
import { type PersonaFile, rowOf } from "../../codecs/read/read.ts";
import type { Exportable, ExportContext, ExportOptions, Sources } from "../../codecs/write/outgoing.ts";
import type { Loss } from "../../shared/lenses/losses.ts";
import { draftOf } from "../../shared/persona/draft-of.ts";
import { type Escrow, type EscrowedLink, keyInEscrow, sourcesOf } from "../../shared/persona/link.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { readEscrow } from "../library/escrow-files.ts";
import type { Library } from "../library/library.ts";
import type { PersonaRecord } from "../library/records.ts";
import { loadExportableLorebook } from "./export-lorebook.ts";
import { writeAny } from "./friend-files.ts";
import { linkWritten } from "./link-written.ts";
import { stepsFor } from "./plan-export.ts";

export interface Exported extends Pick<Written, "files" | "refused" | "cautions"> {
  /** Everything that is not simply kept. */
  losses: Loss[];
}

export interface LibraryExport extends Exported {
  /** How to bring the files into the app. */
  steps: string[];
  /** Call once the files are delivered, with the path that each name was saved at. It never fails. */
  link(paths?: ReadonlyMap<string, string>): Promise<void>;
}

/** `readBlob` gives a portrait by its hash. */
export function exportContext(
  imaging: Imaging,
  readBlob: (hash: string) => Promise<Uint8Array>,
  lorebook: ExportContext["lorebook"],
): ExportContext {
  return {
    now: new Date(),
    newId: randomUUID,
    lorebook,
    portraitInfo: async (hash) => checkedPicture(await readBlob(hash)),
    picture: async ({ body, crop }, { isRequired, size, isAnimated }) => {
      const ref = body.media?.portrait?.ref;
      const bytes = ref && (await readBlob(ref));
      if (bytes && !isAnimated) return imaging.portraitPng(bytes, { crop, size });
      if (bytes) return isPng(bytes) ? makeCard(bytes, []) : imaging.animatedPortrait(bytes, { crop, size });
      return isRequired
        ? imaging.drawCard({ name: body.name, color: body.presentation?.signatureColor })
        : undefined;
    },
  };
}

export function libraryContext(library: Library, imaging: Imaging): ExportContext {
  return exportContext(
    imaging,
    (hash) => library.blobs.read(hash),
    (id) => loadExportableLorebook(library, id),
  );
}

const portraitFacts = new Map<string, PictureInfo>();

/** For a dry run. The preview asks on every keystroke, and what a hash stands for never changes. */
export function portraitInfoIn(library: Library): ExportContext["portraitInfo"] {
  return async (hash) => {
    const path = library.blobs.path(hash);
    const info = portraitFacts.get(path) ?? checkedPicture(await library.blobs.read(hash));
    portraitFacts.set(path, info);
    return info;
  };
}

type ReadEscrow = (escrow: Escrow) => Promise<PersonaFile>;

async function readSources(links: EscrowedLink[], read: ReadEscrow): Promise<Sources> {
  const sources: Sources = { source: undefined, otherSources: [], lostSource: undefined };
  for (const [index, link] of links.entries()) {
    const [{ base, escrow }, key] = [link, keyInEscrow(link)];
    const { fileName, imported = base } = escrow;
    try {
      const source = { file: await read(escrow), key, imported };
      rowOf(source.file, key);
      if (index) sources.otherSources?.push(source);
      else sources.source = source;
    } catch (error) {
      sources.lostSource ??= { fileName, cause: messageOf(error) };
    }
  }
  return sources;
}

/** What an app keeps for one variant, such as Marinara's stats, must not go out with the base or another. */
async function exportableOf(persona: PersonaRecord, read: ReadEscrow): Promise<Exportable> {
  const { id, tags, folder, links = [], variants = [] } = persona;
  const linksOf = (variant?: string): EscrowedLink[] =>
    sourcesOf({ links: links.filter((link) => link.variant === variant) });
  const base = linksOf();
  const variantSources: Exportable["variantSources"] = {};
  for (const variant of variants) {
    const own = linksOf(variant.id);
    if (own.length)
      variantSources[variant.id] = await readSources(
        uniqBy([...own, ...base], ({ platform }) => platform),
        read,
      );
  }
  return {
    id,
    draft: draftOf(persona),
    filing: { tags, folder },
    ...(await readSources(base, read)),
    variantSources,
  };
}

export function loadExportables(library: Library, ids: string[]): Promise<Exportable[]> {
  // Personas of one file must get the same reading of it, however many other files come between them.
  const read = memoize((escrow: Escrow) => readEscrow(library.blobs, escrow), {
    getCacheKey: ({ blob, fileName }) => `${blob}/${fileName}`,
  });
  return mapFiles(ids, async (id) => exportableOf(await library.get(id), read));
}

export function asExported({ files, refused, cautions, report }: Written): Exported {
  return { files, refused, cautions, losses: report.filter(({ kind }) => kind !== "kept") };
}

export async function exportPersonas(
  { library, imaging }: { library: Library; imaging: Imaging },
  ids: string[],
  target: string,
  options: ExportOptions = {},
): Promise<LibraryExport> {
  const personas = await loadExportables(library, ids);
  const written = await writeAny(target, personas, options, libraryContext(library, imaging), imaging);
  const isWithLorebooks = written.copies.some(({ lorebooks }) => lorebooks?.length);
  const steps = stepsFor(target, isWithLorebooks);
  return { ...asExported(written), steps, link: (paths) => linkWritten(library, personas, written, paths) };
}

export async function loadExportable(library: Library, id: string): Promise<Exportable> {
  return (await loadExportables(library, [id]))[0] as Exportable;
}
