import { existsSync } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { partition } from "es-toolkit";
import type { LorebookRecord } from "../../../shared/lorebook/record.ts";
import { ifMissing, mapFiles, namesIn, TEMPORARY_SUFFIX } from "../../files/durable-files.ts";
import type { Library } from "../library.ts";
import { passOnDrawings, removeModelWork } from "../model-work.ts";
import type { PersonaRecord } from "../records.ts";
import { type Holder, holdersByBlob, namesLorebook, ownedFiles, readHolders } from "./mentions.ts";
import { cutFromSources } from "./shared-sources.ts";

/** A younger file that no record names may belong to an import or an edit that is still under way. */
const ORPHAN_AGE_MS = 24 * 3_600_000;
/** The first two are free of persona text. The others are there only until they can be moved out. */
const LASTING_CACHES = ["board", "thumbnails", "descriptions", "drawings"];

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** The lorebooks that only the purged personas used. One that was written or changed here is a work of its own. */
function lorebooksLeaving(doomed: Holder[], kept: Holder[]): Set<string> {
  const isIn = (holders: Holder[], id: string): boolean =>
    holders.some((holder) => namesLorebook(holder, id));
  const asImported = kept.filter(({ kind, contents }) => {
    const record = kind === "lorebook" ? (contents?.value as LorebookRecord | undefined) : undefined;
    return (
      record?.links?.some(({ isEscrow, unlinked }) => isEscrow && !unlinked) &&
      record.updatedAt === record.createdAt
    );
  });
  return new Set(asImported.map(({ id }) => id).filter((id) => isIn(doomed, id) && !isIn(kept, id)));
}

/** Removes these lorebooks' files, each one's record last. */
export async function removeLorebooks({ lorebooks }: Library, files: Holder[]): Promise<void> {
  const ids = new Set(files.map(({ id }) => id));
  if (!ids.size) return;
  await mapFiles(ids, (id) => remove(lorebooks.history.folder(id)));
  await mapFiles(files, ({ path }) => remove(path));
  for (const id of ids) {
    lorebooks.history.forget(id);
    lorebooks.noteChange(id);
  }
  await lorebooks.index.forget(ids);
  await lorebooks.records.settle();
}

/** Removes what only the purged personas used, and old leftovers of interrupted imports with it. */
export async function sweepBlobs(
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
    const rest = await readHolders(kept);
    const unused = lorebooksLeaving(leaving, rest);
    const [lorebooks, staying] = partition(rest, ({ id }) => unused.has(id));
    await removeLorebooks(library, lorebooks);
    const [leavingWith, stayingWith] = [holdersByBlob([...leaving, ...lorebooks]), holdersByBlob(staying)];
    await sweepBlobs(
      library,
      (hash) => replaced.includes(hash) || leavingWith(hash).length > 0,
      (hash) => stayingWith(hash).length > 0,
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
