import { existsSync } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { partition } from "es-toolkit";
import { ifMissing, mapFiles, namesIn, TEMPORARY_SUFFIX } from "../files/durable-files.ts";
import type { Library } from "./library.ts";
import { type Holder, holdersByBlob, namesLorebook, ownedFiles, readHolders } from "./mentions.ts";
import { passOnDrawings, removeModelWork } from "./model-work.ts";
import type { PersonaRecord } from "./records.ts";
import { cutFromSources } from "./shared-sources.ts";

/** A younger file that no record names may belong to an import or an edit that is still under way. */
const ORPHAN_AGE_MS = 24 * 3_600_000;
/** The first two are free of persona text. The others are there only until they can be moved out. */
const LASTING_CACHES = ["board", "thumbnails", "descriptions", "drawings"];

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Removes the lorebooks that only the purged personas used. Gives the files of those that go, and of the rest. */
async function sweepLorebooks(
  { lorebooks }: Library,
  doomed: Holder[],
  kept: Holder[],
): Promise<{ gone: string[]; staying: Set<string> }> {
  const isIn = (holders: Holder[], id: string): boolean =>
    holders.some((holder) => namesLorebook(holder, id));
  const [gone, staying] = partition(
    await lorebooks.records(),
    ({ id }) => isIn(doomed, id) && !isIn(kept, id),
  );
  await mapFiles(gone, ({ id }) => remove(lorebooks.path(id)));
  return {
    gone: gone.map(({ escrow }) => escrow.blob),
    staying: new Set(staying.map(({ escrow }) => escrow.blob)),
  };
}

/** Removes what only the purged personas used, and old leftovers of interrupted imports with it. */
async function sweepBlobs(
  library: Library,
  isReleased: (hash: string) => boolean,
  isInUse: (hash: string) => boolean,
): Promise<void> {
  const gone = new Set<string>();
  await mapFiles(await namesIn(library.blobs.folder), async (name) => {
    const [hash = ""] = name.split(".");
    const path = join(library.blobs.folder, name);
    const isHalfWritten = name.endsWith(TEMPORARY_SUFFIX);
    if (isInUse(hash) && !isHalfWritten) return;
    if (!isReleased(hash)) {
      const writtenAt = (await stat(path).catch(ifMissing))?.mtimeMs ?? 0;
      if (Date.now() - writtenAt < ORPHAN_AGE_MS) return;
    }
    await remove(path);
    gone.add(hash);
  });
  const thumbnails = join(library.home, "cache", "thumbnails");
  const stale = (await namesIn(thumbnails)).filter((name) => gone.has(name.slice(0, 64)));
  await mapFiles(stale, (name) => remove(join(thumbnails, name)));
}

async function clearCaches(library: Library): Promise<void> {
  const cache = join(library.home, "cache");
  const names = (await namesIn(cache)).filter((name) => !LASTING_CACHES.includes(name));
  await mapFiles(names, (name) => remove(join(cache, name)));
}

/** A persona that was merged away lives on in another, and so do its drawings. */
async function passOnToHeirs({ home }: Library, purged: Set<string>, staying: Holder[]): Promise<void> {
  for (const { id, kind, contents } of staying) {
    const formerIds =
      kind === "record" ? (contents?.value as PersonaRecord | undefined)?.formerIds : undefined;
    for (const former of formerIds ?? []) if (purged.has(former)) await passOnDrawings(home, former, id);
  }
}

/** For each leaving persona, those that stay and have the same board folder. */
function boardSharers(leaving: Holder[], staying: Holder[]): (id: string) => string[] {
  const boardOf = ({ contents }: Holder): unknown =>
    contents && "imagesDir" in contents.value && contents.value.imagesDir;
  return (id) => {
    const boards = leaving
      .filter((holder) => holder.id === id)
      .map(boardOf)
      .filter(Boolean);
    return staying.filter((holder) => boards.includes(boardOf(holder))).map((holder) => holder.id);
  };
}

/**
 * Deletes trashed personas for good: record, history, pictures, descriptions, caches, and their part of source files
 * that others share. Returns the names of source files that had to stay whole, because a duplicate or a
 * damaged record names them.
 */
export function purge(library: Library, ids: string[]): Promise<string[]> {
  return library.gate.exclusively(async () => {
    const trashed = new Set(await library.records.ids("trash"));
    const isAlive = (id: string): boolean => existsSync(library.records.path("personas", id));
    const purged = new Set(ids.filter((id) => trashed.has(id) && !isAlive(id)));
    if (!purged.size) return [];
    const [doomed, others] = partition(await ownedFiles(library), ({ id }) => purged.has(id));
    // Half-written files of a killed save are never read again, and must not keep a source file alive.
    const kept = others.filter(({ path }) => !path.endsWith(TEMPORARY_SUFFIX));

    const leaving = await readHolders(doomed);
    const { replaced, keptWhole } = await cutFromSources(library, leaving, await readHolders(kept));
    // Read again, because cutting gave some of them new blobs.
    const staying = await readHolders(kept);
    const lorebooks = await sweepLorebooks(library, leaving, staying);
    const [leavingWith, stayingWith] = [holdersByBlob(leaving), holdersByBlob(staying)];
    const released = new Set([...replaced, ...lorebooks.gone]);
    await sweepBlobs(
      library,
      (hash) => released.has(hash) || leavingWith(hash).length > 0,
      (hash) => lorebooks.staying.has(hash) || stayingWith(hash).length > 0,
    );

    // The records go last: a purge that is interrupted stays in the trash, to be done again.
    await mapFiles(purged, (id) => remove(library.history.folder(id)));
    await passOnToHeirs(library, purged, staying);
    await removeModelWork(library.home, purged, boardSharers(leaving, staying));
    await clearCaches(library);
    const [own, beside] = partition(doomed, ({ id, path }) => path === library.records.path("trash", id));
    for (const files of [beside, own]) await mapFiles(files, ({ path }) => remove(path));
    for (const { path } of beside.filter(({ kind }) => kind === "record"))
      library.noteChange(basename(path, ".json"));
    for (const id of purged) {
      library.history.forget(id);
      library.noteChange(id);
    }
    await library.catalogue.forget(purged);
    await library.records.settle();
    return keptWhole;
  });
}
