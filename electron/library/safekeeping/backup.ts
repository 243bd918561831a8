import { basename, dirname, join } from "node:path";
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { BackupReport } from "../../../shared/library/safekeeping.ts";
import type { DamagedRecord } from "../../../shared/library/shelf.ts";
import { hasCode, StudioError } from "../../../shared/studio-error.ts";
import { syncFolder, writeDurably } from "../../files/durable-files.ts";
import { sweepLeftovers } from "../../files/leftovers.ts";
import type { WriteGate } from "../write-gate.ts";
import { entryNameOf, withBackup } from "./backup-reader.ts";
import { inspect } from "./inspect.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { namesUnder } from "./stored-files.ts";

export function backupFileName(now = new Date()): string {
  return `Persona Studio backup ${now.toLocaleDateString("sv")}.zip`;
}

function zipOf(home: string, { texts, media }: Snapshot, folders: string[], compresses: boolean): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on("error", (error) => output.destroy(error));
  for (const { name, bytes } of texts) {
    // `addBuffer` would start every compressor at once.
    if (compresses)
      zip.addReadStreamLazy(entryNameOf(name), (supply) => supply(null, Readable.from([bytes])));
    else zip.addBuffer(bytes, entryNameOf(name), { compress: false });
  }
  for (const { name } of media) zip.addFile(join(home, name), entryNameOf(name), { compress: false });
  for (const name of folders) zip.addEmptyDirectory(entryNameOf(name));
  zip.end();
  return output;
}

/** Reads the zip as a restore would. Damage that came from the library is returned; any other is thrown. */
async function readBack(zip: string, { texts, media, problems }: Snapshot): Promise<DamagedRecord[]> {
  const failure = (cause?: unknown): StudioError =>
    new StudioError("damaged", "The backup did not read back as it was written, so it was not kept.", {
      cause,
    });
  const isOfTheZip = (error: unknown): boolean => hasCode(error, "bad-zip", "not-a-backup");
  return withBackup(
    zip,
    ({ entries }) => {
      const written = new Set(entries.map(({ name }) => name));
      if (![...texts, ...media].every(({ name }) => written.has(name))) throw failure();
      return inspect(entries, problems, isOfTheZip);
    },
    { anyFormat: true },
  ).catch((error: unknown) => Promise.reject(isOfTheZip(error) ? failure(error) : error));
}

/** For a caller that has taken the snapshot itself. */
export async function writeBackup(
  home: string,
  file: string,
  snapshot: Snapshot,
  { compresses = true } = {},
): Promise<BackupReport> {
  // A board that is still empty is a board too.
  const folders = await namesUnder(home, ["boards"], (entry) => entry.isDirectory());
  await sweepLeftovers(dirname(file), {
    isOurs: (start) => start.startsWith("Persona Studio ") || basename(file).startsWith(start),
  });
  let damaged: DamagedRecord[] = [];
  await writeDurably(
    file,
    () => zipOf(home, snapshot, folders, compresses),
    async (written) => {
      damaged = await readBack(written, snapshot);
    },
  );
  await syncFolder(dirname(file));
  const bad = new Set(damaged.map((problem) => problem.file));
  const records = snapshot.texts.filter(({ kind, name }) => kind === "record" && !bad.has(name));
  const personas = records.filter(({ name }) => name.startsWith("personas/")).length;
  return { file, personas, trashed: records.length - personas, damaged };
}

/**
 * Writes the library's own files, laid out as they are, into one zip. Settings, caches and board folders that the
 * user chose stay out.
 */
export async function backUp(
  { home, gate }: { home: string; gate: WriteGate },
  file: string,
): Promise<BackupReport> {
  return writeBackup(home, file, await gate.steadily(() => takeSnapshot(home)));
}
