/** Which files of the library name which blobs. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "es-toolkit";
import type { z } from "zod";
import { escrowedLinks } from "../../../shared/persona/link.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { blobsIn } from "../../../shared/stored-schema.ts";
import { ifMissing, mapFiles, namesIn } from "../../files/durable-files.ts";
import { isNewer } from "../formats/upgrade.ts";
import type { Library } from "../library.ts";
import { LOREBOOKS, storedLorebook, storedLorebookVersion } from "../lorebook-kind.ts";
import { storedVersion, versionFrom } from "../persona-kind.ts";
import { inSlices } from "../record-index.ts";
import { copiedId, PLACES, recordFrom, storedRecord } from "../records.ts";
import { parseStored } from "../stored-json.ts";

export interface OwnedFile {
  /** The persona or lorebook that the file belongs to. */
  id: string;
  path: string;
  kind: "record" | "version" | "lorebook" | "lorebook-version";
}

/** One persona's place in a source file. */
export interface Escrowed {
  fileName: string;
  blob: string;
  key: string;
  identity?: string;
  fingerprint?: string;
}

interface Contents {
  schema: z.ZodType;
  value: object;
  escrows: Escrowed[];
  lorebooks: string[];
}

/** A file with what it names. One that is damaged or newer has only its `text`. */
export type Holder = OwnedFile &
  ({ contents: Contents; blobs: Set<string> } | { contents?: undefined; text: string });

async function filesIn(folder: string, kind: OwnedFile["kind"], id?: string): Promise<OwnedFile[]> {
  return (await namesIn(folder))
    .filter((name) => !name.startsWith(".") && name.includes(".json"))
    .map((name) => ({
      id: id ?? copiedId(name) ?? name.slice(0, name.indexOf(".")),
      path: join(folder, name),
      kind,
    }));
}

/** Without their history, which names no blob. */
export async function lorebookFiles({ lorebooks }: Library): Promise<OwnedFile[]> {
  return (await mapFiles(PLACES, (place) => filesIn(lorebooks.records.folder(place), "lorebook"))).flat();
}

/** Every file that belongs to a persona or a lorebook, damaged and half-written ones and conflict copies included. */
export async function ownedFiles(library: Library): Promise<OwnedFile[]> {
  const stores = [
    [library, "record", "version"],
    [library.lorebooks, "lorebook", "lorebook-version"],
  ] as const;
  const files = await mapFiles(stores, async ([{ records, history }, record, version]) => {
    const withHistory = (await namesIn(history.root)).filter((name) => !name.includes("."));
    return [
      ...(await mapFiles(PLACES, (place) => filesIn(records.folder(place), record))),
      ...(await mapFiles(withHistory, (id) => filesIn(join(history.root, id), version, id))),
    ];
  });
  return files.flat(2);
}

function lorebooksIn(draft: PersonaDraft): string[] {
  return [draft, ...(draft.variants ?? [])].flatMap(({ lorebookRefs = {} }) =>
    Object.values(lorebookRefs).flatMap(({ lorebook }) => lorebook ?? []),
  );
}

function contentsOf(kind: OwnedFile["kind"], json: unknown): Contents {
  const none = { escrows: [], lorebooks: [] };
  if (kind === "lorebook") return { ...none, schema: storedLorebook, value: LOREBOOKS.recordFrom(json) };
  if (kind === "lorebook-version")
    return { ...none, schema: storedLorebookVersion, value: LOREBOOKS.versionFrom(json) };
  if (kind === "version") {
    const value = versionFrom(json);
    return {
      schema: storedVersion,
      value,
      escrows: value.escrows ?? [],
      lorebooks: lorebooksIn(value.draft),
    };
  }
  const value = recordFrom(json);
  const escrows = escrowedLinks(value).map((link) => ({ ...link, ...link.escrow }));
  const drafts = [value, ...(value.links ?? []).map(({ base }) => base)];
  return { schema: storedRecord, value, escrows, lorebooks: drafts.flatMap(lorebooksIn) };
}

export async function readHolders(files: OwnedFile[]): Promise<Holder[]> {
  const holders: Holder[] = [];
  await inSlices(files, (file) => {
    const [error, bytes] = attempt(() => readFileSync(file.path));
    if (!bytes) return ifMissing(error);
    const [, contents] = attempt(() => parseStored(bytes, (json) => contentsOf(file.kind, json)));
    holders.push(
      contents && !isNewer(contents.value)
        ? { ...file, contents, blobs: blobsIn(contents.schema, contents.value) }
        : { ...file, text: bytes.toString("latin1") },
    );
  });
  return holders;
}

/** The holders of each blob. No schema fits a damaged or newer file, so any blob whose name it has counts. */
export function holdersByBlob(holders: Holder[]): (hash: string) => Holder[] {
  const named = new Map<string, Holder[]>();
  for (const holder of holders) {
    for (const hash of holder.contents ? holder.blobs : []) {
      if (!named.get(hash)?.push(holder)) named.set(hash, [holder]);
    }
  }
  const unread = holders.filter((holder) => !holder.contents);
  return (hash) => [...(named.get(hash) ?? []), ...unread.filter(({ text }) => text.includes(hash))];
}

export function namesLorebook(holder: Holder, id: string): boolean {
  return holder.contents ? holder.contents.lorebooks.includes(id) : holder.text.includes(id);
}
