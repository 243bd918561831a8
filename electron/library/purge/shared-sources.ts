/** Takes personas that are deleted for good out of the source files that others still need. */

import { attempt, groupBy, noop, partition, uniq, uniqBy } from "es-toolkit";
import { isPng } from "../../../codecs/carriers/png-chunks.ts";
import { makeCard } from "../../../codecs/carriers/png-text.ts";
import { foundPersona } from "../../../codecs/read/found.ts";
import { readPersonaFile } from "../../../codecs/read/read.ts";
import { withoutPersonas } from "../../../codecs/write/redact.ts";
import { mapBlobs } from "../../../shared/stored-schema.ts";
import { hasCode } from "../../../shared/studio-error.ts";
import { mapFiles, writeJson } from "../../files/durable-files.ts";
import type { Library } from "../library.ts";
import { type Escrowed, type Holder, holdersByBlob } from "./mentions.ts";

/** The key in formats that hold one persona a file. */
const SOLE_KEY = "persona";

function readBlob(library: Library, hash: string): Promise<Buffer | undefined> {
  return library.blobs.read(hash).catch((error: unknown) => {
    if (!hasCode(error, "not-found")) throw error;
    return undefined;
  });
}

/** An older or newer backup, kept for another persona's sake, holds the leaving ones too. */
async function placesInOtherBackups(
  library: Library,
  leaving: Escrowed[],
  staying: Escrowed[],
): Promise<Escrowed[]> {
  const marks = new Set(
    leaving.flatMap(({ identity, fingerprint }) => [identity ?? [], fingerprint ?? []].flat()),
  );
  const taken = new Set(staying.map(({ blob, key }) => blob + key));
  const backups = uniqBy(
    staying.filter(({ key }) => key !== SOLE_KEY),
    ({ blob }) => blob,
  );
  const places: Escrowed[] = [];
  for (const { fileName, blob } of backups) {
    const bytes = await readBlob(library, blob);
    // A backup that has gone bad on disk must not stand in the way of deleting.
    const [, file] = attempt(() => bytes && readPersonaFile({ name: fileName, bytes }));
    if (!file) continue;
    for (const row of file.rows.filter(({ key }) => !taken.has(blob + key))) {
      const { identity = "", isIdWeak, fingerprint } = foundPersona(file, row, noop);
      if ((!isIdWeak && marks.has(identity)) || marks.has(fingerprint))
        places.push({ fileName, blob, key: row.key });
    }
  }
  return places;
}

async function replaceBlob(
  library: Library,
  hash: string,
  bytes: Uint8Array,
  holders: Holder[],
): Promise<void> {
  const next = await library.blobs.put(bytes);
  await library.blobs.settle();
  await mapFiles(holders, async ({ id, path, contents }) => {
    if (!contents) return;
    // One holder may name several blobs that are replaced in turn.
    contents.value = mapBlobs(contents.schema, contents.value, (named) => (named === hash ? next : named));
    await writeJson(path, contents.value);
    library.noteChange(id);
  });
  await library.records.settle();
}

export interface Cut {
  /** Blobs that the library should no longer need. */
  replaced: string[];
  /** Names of files that keep some of the text, for a duplicate or a damaged record that names them. */
  keptWhole: string[];
}

export async function cutFromSources(library: Library, doomed: Holder[], kept: Holder[]): Promise<Cut> {
  const cut: Cut = { replaced: [], keptWhole: [] };
  const links = doomed.flatMap(({ contents }) => contents?.escrows ?? []);
  if (!links.length) return cut;
  const staying = kept.flatMap(({ contents }) => contents?.escrows ?? []);
  const leaving = [...links, ...(await placesInOtherBackups(library, links, staying))];
  const holdersOf = holdersByBlob(kept);

  for (const [blob, places] of Object.entries(groupBy(leaving, ({ blob }) => blob))) {
    const naming = holdersOf(blob);
    // Format 1 took some lorebooks for personas. Such a file has no persona to cut out.
    if (naming.some(({ kind }) => kind === "lorebook")) continue;
    const bytes = naming.length > 0 && (await readBlob(library, blob));
    if (!bytes) continue;
    const { fileName } = places[0] as Escrowed;
    const holders = naming.filter(({ contents }) => contents);
    const inUse = new Set(staying.filter((link) => link.blob === blob).map(({ key }) => key));
    const [shared, keys] = partition(uniq(places.map(({ key }) => key)), (key) => inUse.has(key));
    if (shared.length || holders.length < naming.length) cut.keptWhole.push(fileName);
    if (!keys.length || !holders.length) continue;

    // A card that is nobody's source any more lives on as a portrait: the pixels stay, the text goes.
    const isPortrait = !inUse.size && isPng(bytes);
    const smaller = isPortrait ? makeCard(bytes, []) : withoutPersonas({ fileName, bytes }, keys);
    await replaceBlob(library, blob, smaller, holders);
    cut.replaced.push(blob);
  }
  return cut;
}
