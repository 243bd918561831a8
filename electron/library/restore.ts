import { existsSync } from "node:fs";
import { join } from "node:path";
import { chunk } from "es-toolkit";
import type { RestoreReport } from "../../shared/library/shelf.ts";
import { hasCode, messageOf, StudioError } from "../../shared/studio-error.ts";
import { mapFiles, moveFile, writeDurably } from "../files/durable-files.ts";
import { type BackupEntry, withBackup } from "./backup-reader.ts";
import { hashOf } from "./blobs.ts";
import { BOOK_LABEL_FILE, bookLabel } from "./formats/from-format-1.ts";
import type { Library } from "./library.ts";
import { organised } from "./organise.ts";
import { type Found, type PersonaRecord, PLACES, type Place, parseRecord, revisionOf } from "./records.ts";
import { parseStored } from "./stored-json.ts";

// Only names of these shapes are used, so no entry can lead outside the library.
const BLOB = /^blobs\/([0-9a-f]{64})$/;
const SIDE_FILE = /^(lorebooks\/[0-9a-f-]{36}|history\/[0-9a-f-]{36}\/\d+-\w+)\.json$/;
const BOARD_FILE = /^boards(\/(?!\.\.?(\/|$))[^/:]+){2,3}$/;
const RECORD = /^(personas|trash)\/([^./][^/]*)\.json$/;
/** The lock is given up after this many records, so that an open editor can go on saving. */
const RECORDS_A_TURN = 200;

/** A damaged record in the way is renamed, not overwritten: it may hold newer words than the backup. */
async function findOrSetAside(library: Library, id: string): Promise<Found | undefined> {
  try {
    return await library.records.find(id);
  } catch (error) {
    if (!hasCode(error, "damaged")) throw error;
    const paths = PLACES.map((place) => library.records.path(place, id)).filter(existsSync);
    await mapFiles(paths, (path) => moveFile(path, `${path}.${Date.now()}.damaged`));
    return undefined;
  }
}

async function merge(library: Library, backedUp: Found): Promise<"added" | "reverted" | "unchanged"> {
  const { record } = backedUp;
  const present = await findOrSetAside(library, record.id);
  if (!present) {
    await library.records.write(backedUp);
    return "added";
  }
  // What was thrown away before the backup and rescued since is not thrown back in time.
  if (backedUp.place === "trash") return "unchanged";

  const differs = revisionOf(present.record) !== revisionOf(record);
  if (differs) {
    const { tags, folder, favourite, imagesDir } = present.record;
    await library.history.keep(present.record, "restore");
    const filed = organised(record, { addTags: tags, folder, favourite, imagesDir });
    await library.records.write({ record: filed, place: present.place });
  }
  if (present.place === "personas") return differs ? "reverted" : "unchanged";
  await library.records.move(record.id, "trash", "personas");
  return "added";
}

/** A board that came in the backup is now in this library's folder, wherever that one's was. */
function withBoardHere(record: PersonaRecord, home: string, boards: Set<string | undefined>): PersonaRecord {
  const name = /[\\/]boards[\\/]([^\\/]+)$/.exec(record.imagesDir ?? "")?.[1];
  return name && boards.has(name) ? { ...record, imagesDir: join(home, "boards", name) } : record;
}

/** Merges a backup in. Nothing is lost: newer personas stay, and text that is replaced goes to history. */
export async function restoreBackup(library: Library, file: string): Promise<RestoreReport> {
  library.gate.assertWritable();
  const report: RestoreReport = { added: 0, reverted: 0, unchanged: 0, damaged: [] };

  const boards = new Set<string | undefined>();

  const orReported = (entry: BackupEntry, work: (entry: BackupEntry) => Promise<void>): Promise<void> =>
    work(entry).catch((error: unknown) => {
      if (!hasCode(error, "damaged", "newer")) throw error;
      report.damaged.push({ file: entry.name, reason: messageOf(error) });
    });

  async function restoreBlob({ name, read }: BackupEntry): Promise<void> {
    const bytes = await read();
    const hash = await hashOf(bytes);
    if (hash !== BLOB.exec(name)?.[1]) throw new StudioError("damaged", "Its contents have changed.");
    await library.blobs.put(bytes, hash);
  }

  async function restoreSideFile({ name, read }: BackupEntry): Promise<void> {
    const path = join(library.home, name);
    if (!existsSync(path)) await writeDurably(path, await read());
  }

  async function restoreBookLabel({ name, read }: BackupEntry): Promise<void> {
    const [, blob = ""] = BOOK_LABEL_FILE.exec(name) ?? [];
    await library.lorebooks.adopt(blob, parseStored(await read(), bookLabel.parse));
  }

  async function restoreRecord({ name, read }: BackupEntry): Promise<void> {
    const [, place, id = ""] = RECORD.exec(name) ?? [];
    const record = withBoardHere(parseRecord(await read(), id), library.home, boards);
    report[await merge(library, { record, place: place as Place })]++;
  }

  await withBackup(file, async (entries) => {
    const matching = (shape: RegExp): BackupEntry[] => entries.filter(({ name }) => shape.test(name));
    for (const entry of matching(BLOB)) await orReported(entry, restoreBlob);
    await library.blobs.settle();
    await mapFiles(matching(SIDE_FILE), (entry) => orReported(entry, restoreSideFile));
    await mapFiles(matching(BOOK_LABEL_FILE), (entry) => orReported(entry, restoreBookLabel));
    for (const entry of matching(BOARD_FILE)) {
      await orReported(entry, restoreSideFile);
      boards.add(entry.name.split("/")[1]);
    }
    for (const turn of chunk(matching(RECORD), RECORDS_A_TURN)) {
      await library.gate.exclusively(() => mapFiles(turn, (entry) => orReported(entry, restoreRecord)));
    }
    await library.records.settle();
  });
  return report;
}
