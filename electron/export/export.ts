/** Takes personas out: the one way out, for the window, the command line and the local API alike. */

import { randomUUID } from "node:crypto";
import type { NamedBytes } from "../../codecs/carriers/bytes.ts";
import { checkedPicture, type PictureInfo } from "../../codecs/carriers/picture.ts";
import { isPng } from "../../codecs/carriers/png-chunks.ts";
import { makeCard } from "../../codecs/carriers/png-text.ts";
import type { Written } from "../../codecs/codec.ts";
import { type PersonaFile, readPersonaFile, rowOf } from "../../codecs/read/read.ts";
import type { Exportable, ExportContext, ExportOptions } from "../../codecs/write/outgoing.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import type { Loss } from "../../shared/lenses/losses.ts";
import { sourcesOf } from "../../shared/persona/link.ts";
import { draftOf } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Imaging } from "../imaging/imaging.ts";
import type { Library } from "../library/library.ts";

export interface Exported extends Pick<Written, "files" | "refused" | "cautions"> {
  /** Everything that is not simply kept. */
  losses: Loss[];
}

/** `readBlob` gives a portrait by its hash, and `readLorebook` a lorebook's file by its id. */
export function exportContext(
  imaging: Imaging,
  readBlob: (hash: string) => Promise<Uint8Array>,
  readLorebook = readBlob,
): ExportContext {
  return {
    now: new Date(),
    newId: randomUUID,
    book: async (id): Promise<NamedBytes> => ({ name: id, bytes: await readLorebook(id) }),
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
    async (id) => (await library.lorebooks.read(id)).bytes,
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

/** The preview asks for the same source on every keystroke, and a backup can hold thousands of personas. */
let lastSource: { identity: string; file: Promise<PersonaFile> } | undefined;

export async function loadExportables(library: Library, ids: string[]): Promise<Exportable[]> {
  const sources = new Map(lastSource && [[lastSource.identity, lastSource.file]]);
  return mapFiles(ids, async (id) => {
    const persona = await library.get(id);
    const [link] = sourcesOf(persona);
    const own = { id, draft: draftOf(persona), filing: { tags: persona.tags, folder: persona.folder } };
    if (!link) return own;
    const { key, base, escrow } = link;
    const { blob, fileName: name, imported = base, sharedExtras } = escrow;
    const identity = `${library.home}/${blob}/${name}`;
    const file =
      sources.get(identity) ?? library.blobs.read(blob).then((bytes) => readPersonaFile({ name, bytes }));
    sources.set(identity, file);
    try {
      const source = { file: await file, key, imported, sharedExtras };
      rowOf(source.file, key);
      lastSource = { identity, file };
      return { ...own, source };
    } catch (error) {
      return { ...own, lostSource: { fileName: name, cause: messageOf(error) } };
    }
  });
}

export function asExported({ files, refused, cautions, report }: Written): Exported {
  return { files, refused, cautions, losses: report.filter(({ kind }) => kind !== "kept") };
}

export async function exportPersonas(
  { library, imaging }: { library: Library; imaging: Imaging },
  ids: string[],
  target: string,
  options: ExportOptions = {},
): Promise<Exported> {
  const context = libraryContext(library, imaging);
  return asExported(await writePersonas(target, await loadExportables(library, ids), options, context));
}

export async function loadExportable(library: Library, id: string): Promise<Exportable> {
  return (await loadExportables(library, [id]))[0] as Exportable;
}
