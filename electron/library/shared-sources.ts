import { mapValues, uniq } from "es-toolkit";
import { withoutPersonas } from "../../codecs/redact.ts";
import { hasCode, mapFiles, writeJson } from "./durable-files.ts";
import { storedVersion } from "./history.ts";
import type { Library } from "./library.ts";
import type { OwnedFile } from "./mentions.ts";
import { personaRecord } from "./records.ts";
import { readIfSound } from "./stored-json.ts";

/** One persona's place in a source file. */
export interface SourceLink {
  format: string;
  fileName: string;
  blob: string;
  key: string;
}

export async function sourceLinksIn({ path, kind }: OwnedFile): Promise<SourceLink[]> {
  if (kind === "version") {
    const source = (await readIfSound(path, storedVersion))?.source;
    return source ? [source] : [];
  }
  const original = (await readIfSound(path, personaRecord))?.original ?? {};
  return Object.entries(original).map(([format, { fileName, blob, key }]) => ({
    format,
    fileName,
    blob,
    key,
  }));
}

async function relink(
  library: Library,
  { id, path, kind }: OwnedFile,
  from: string,
  to: string,
): Promise<void> {
  if (kind === "version") {
    const version = await readIfSound(path, storedVersion);
    if (version?.source?.blob === from)
      await writeJson(path, { ...version, source: { ...version.source, blob: to } });
    return;
  }
  const { record, place } = await library.records.require(id);
  const original = mapValues(record.original ?? {}, (entry) =>
    entry.blob === from ? { ...entry, blob: to } : entry,
  );
  await library.records.write({ record: { ...record, original }, place });
}

/**
 * Takes the `leaving` personas out of the one source file that they name, and points the `holders` that
 * still need that file at the result. Returns false when none had to go, because copies of them live on.
 */
export async function cutFromSource(
  library: Library,
  leaving: [SourceLink, ...SourceLink[]],
  holders: OwnedFile[],
): Promise<boolean> {
  const [{ fileName, blob }] = leaving;
  const keysInUse = new Set<string>();
  const linked: OwnedFile[] = [];
  for (const holder of holders) {
    const links = (await sourceLinksIn(holder)).filter((link) => link.blob === blob);
    for (const { key } of links) keysInUse.add(key);
    if (links.length) linked.push(holder);
  }
  const keys = uniq(leaving.map(({ key }) => key)).filter((key) => !keysInUse.has(key));
  if (!keys.length) return false;
  if (!linked.length) return true;

  const bytes = await library.blobs.read(blob).catch((error: unknown) => {
    if (!hasCode(error, "not-found")) throw error;
  });
  if (!bytes) return false;
  const smaller = await library.blobs.put(withoutPersonas({ fileName, bytes }, keys));
  await library.blobs.settle();
  await mapFiles(linked, (holder) => relink(library, holder, blob, smaller));
  await library.records.settle();
  return true;
}
