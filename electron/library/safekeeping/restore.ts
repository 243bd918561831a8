import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { chunk, groupBy } from "es-toolkit";
import { emptyRestoreReport, type RestoreReport } from "../../../shared/library/safekeeping.ts";
import { hasCode } from "../../../shared/studio-error.ts";
import { mapFiles } from "../../files/durable-files.ts";
import { hashOf } from "../blobs.ts";
import { bookLabel } from "../formats/from-format-1.ts";
import { currentRecord } from "../formats/read-again.ts";
import type { Library } from "../library.ts";
import { type PersonaRecord, PLACES } from "../records.ts";
import { parseStored } from "../stored-json.ts";
import { type Backup, withBackup } from "./backup-reader.ts";
import { changedContents, Dependants, needsOf, problemWith } from "./inspect.ts";
import { restoreBytes, restoreFolder, restoreText } from "./restore-files.ts";
import { restoreLorebook } from "./restore-lorebook.ts";
import { whileRestoring } from "./restore-marker.ts";
import { restoreRecord } from "./restore-record.ts";
import { type Kind, type StoredFile, stemOfFile } from "./stored-files.ts";

/** The lock is given up after this many records, so that an open editor can go on saving. */
const RECORDS_A_TURN = 200;

/** What the library's records need, and the ids that those on the shelf have taken in. */
async function survey({ records }: Library): Promise<{ inUse: Dependants; mergedIds: Set<string> }> {
  const [inUse, mergedIds] = [new Dependants(), new Set<string>()];
  for (const place of PLACES) {
    await mapFiles(await records.ids(place), async (id) => {
      const found = await records.find(id).catch(() => undefined);
      if (found) inUse.add(needsOf(found.record));
      if (found?.place === "personas")
        for (const former of found.record.formerIds ?? []) mergedIds.add(former);
    });
  }
  return { inUse, mergedIds };
}

/** A board that came in the backup is now in this library's folder, wherever that one's was. */
function withBoardHere(record: PersonaRecord, boards: Map<string, string>): PersonaRecord {
  const imagesDir = boards.get(/[\\/]boards[\\/]([^\\/]+)$/.exec(record.imagesDir ?? "")?.[1] ?? "");
  return imagesDir ? { ...record, imagesDir } : record;
}

async function merge(library: Library, { entries, boardFolders }: Backup): Promise<RestoreReport> {
  const { home, blobs, lorebooks } = library;
  const report = emptyRestoreReport();
  const { inUse, mergedIds } = await survey(library);
  const [restored, boards] = [new Dependants(), new Map<string, string>()];

  async function restoreAsBytes(file: StoredFile): Promise<void> {
    const path = await restoreBytes(home, file);
    if (!path) return;
    report.files++;
    if (path !== join(home, file.name)) report.renamed.push({ file: file.name, to: relative(home, path) });
  }

  const steps: Record<Kind, (file: StoredFile) => Promise<unknown>> = {
    manifest: async () => undefined,
    async blob({ name, read }) {
      const bytes = await read();
      if ((await hashOf(bytes)) !== stemOfFile(name)) throw changedContents();
      const found = await blobs.ensure(stemOfFile(name), bytes);
      if (found !== "sound") report[found === "damaged" || inUse.needs(name) ? "healed" : "files"]++;
    },
    lorebook: async (file) => (await restoreLorebook(lorebooks, file)) && report.lorebooks++,
    "lorebook-version": async (file) => (await restoreText(home, file)) && report.files++,
    async "book-label"({ name, read }) {
      if (await lorebooks.adopt(stemOfFile(name), parseStored(await read(), bookLabel.parse)))
        report.lorebooks++;
    },
    version: async (file) => (await restoreText(home, file)) && report.files++,
    description: async (file) => (await restoreText(home, file)) && report.files++,
    template: async (file) => (await restoreText(home, file)) && report.files++,
    site: async (file) => (await restoreText(home, file)) && report.files++,
    board: restoreAsBytes,
    plain: restoreAsBytes,
    async record({ name, read }) {
      const record = withBoardHere(await currentRecord(blobs, await read(), stemOfFile(name)), boards);
      const place = name.startsWith("trash/") ? "trash" : "personas";
      for (const count of await restoreRecord(library, { record, place }, mergedIds.has(record.id)))
        report[count]++;
      restored.add(needsOf(record));
    },
  };
  const orReported = (name: string, work: Promise<unknown>): Promise<unknown> =>
    work.catch((error: unknown) => {
      // These are one file's trouble. A full or failing disk is every file's, and ends the restore.
      if (!hasCode(error, "damaged", "newer", "bad-zip", "EEXIST", "ENOTDIR", "EISDIR", "ENAMETOOLONG"))
        throw error;
      report.damaged.push(problemWith(name, error));
    });
  const restore = (file: StoredFile): Promise<unknown> => orReported(file.name, steps[file.kind](file));

  async function restoreBoardFolder(folder: string): Promise<void> {
    const [name = ""] = folder.split("/");
    boards.set(name, await restoreFolder(home, `boards/${name}`));
    await restoreFolder(home, `boards/${folder}`);
  }

  const byKind: Partial<Record<Kind, StoredFile[]>> = groupBy(entries, ({ kind }) => kind);
  const ofKind = (...kinds: Kind[]): StoredFile[] => kinds.flatMap((kind) => byKind[kind] ?? []);
  for (const folder of boardFolders) await orReported(`boards/${folder}`, restoreBoardFolder(folder));
  // One at a time: they may be large, and two names may come to the same file.
  for (const file of ofKind("blob", "book-label", "board", "plain")) await restore(file);
  await blobs.settle();
  await mapFiles(ofKind("lorebook-version", "version", "description", "template", "site"), restore);
  for (const file of ofKind("lorebook")) await library.gate.exclusively(() => restore(file));
  await lorebooks.records.settle();
  // A synced folder may hold one id in both places, and then the shelf's goes first.
  for (const place of PLACES) {
    const records = ofKind("record").filter(({ name }) => name.startsWith(`${place}/`));
    for (const turn of chunk(records, RECORDS_A_TURN))
      await library.gate.exclusively(() => mapFiles(turn, restore));
  }
  await library.records.settle();
  return { ...report, damaged: restored.explain(report.damaged, (name) => existsSync(join(home, name))) };
}

/** Merges a backup in. Nothing is lost: newer personas stay, and text that is replaced goes to history. */
export async function restoreBackup(library: Library, file: string): Promise<RestoreReport> {
  library.gate.assertWritable();
  return withBackup(file, (backup) => whileRestoring(library.home, file, () => merge(library, backup)));
}
