/** Takes personas out: the one way out, for the window, the command line and the local API alike. */

import { randomUUID } from "node:crypto";
import type { NamedBytes } from "../../codecs/carriers/bytes.ts";
import type { Written } from "../../codecs/codec.ts";
import { type PersonaFile, readPersonaFile } from "../../codecs/read/read.ts";
import type { Exportable, ExportContext, ExportOptions } from "../../codecs/write/outgoing.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import type { Loss } from "../../shared/lenses/losses.ts";
import { sourcesOf } from "../../shared/persona/link.ts";
import { draftOf } from "../../shared/persona/persona.ts";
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
    picture: async ({ body, crop }, { isRequired, size }) => {
      const ref = body.media?.portrait?.ref;
      if (ref) return imaging.portraitPng(await readBlob(ref), { crop, size });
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

/** The preview asks for the same source on every keystroke, and a backup can hold thousands of personas. */
let lastSource: { identity: string; file: Promise<PersonaFile> } | undefined;

export async function loadExportables(library: Library, ids: string[]): Promise<Exportable[]> {
  const sources = new Map(lastSource && [[lastSource.identity, lastSource.file]]);
  return mapFiles(ids, async (id) => {
    const persona = await library.get(id);
    const [link] = sourcesOf(persona);
    if (!link) return { id, draft: draftOf(persona) };
    const { key, base, escrow } = link;
    const { blob, fileName: name, imported = base, sharedExtras } = escrow;
    const identity = `${blob}/${name}`;
    const file =
      sources.get(identity) ?? library.blobs.read(blob).then((bytes) => readPersonaFile({ name, bytes }));
    sources.set(identity, file);
    const source = { file: await file, key, imported, sharedExtras };
    lastSource = { identity, file };
    return { id, draft: draftOf(persona), source };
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
