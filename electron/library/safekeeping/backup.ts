import { basename, dirname, join } from "node:path";
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { BackupReport } from "../../../shared/library/safekeeping.ts";
import type { DamagedRecord } from "../../../shared/library/shelf.ts";
import { hasCode, StudioError } from "../../../shared/studio-error.ts";
import { mapFiles, syncFolder, writeDurably } from "../../files/durable-files.ts";
import { sweepLeftovers } from "../../files/leftovers.ts";
import type { WriteGate } from "../write-gate.ts";
import { entryNameOf, withBackup } from "./backup-reader.ts";
import { inspect } from "./inspect.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { namesUnder, type StoredFile } from "./stored-files.ts";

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

const isOfTheZip = (error: unknown): boolean => hasCode(error, "bad-zip", "not-a-backup");

interface Writing {
  compresses: boolean;
  /** Reads the files of the new zip. If it throws, the zip is not kept. */
  check(entries: StoredFile[]): Promise<unknown>;
}

/** Opens the zip as a restore would. */
function readBack(zip: string, { texts, media }: Snapshot, check: Writing["check"]): Promise<unknown> {
  const failure = (cause?: unknown): StudioError =>
    new StudioError("damaged", "The backup did not read back as it was written, so it was not kept.", {
      cause,
    });
  return withBackup(
    zip,
    ({ entries }) => {
      const written = new Set(entries.map(({ name }) => name));
      if (![...texts, ...media].every(({ name }) => written.has(name))) throw failure();
      return check(entries);
    },
    { anyFormat: true },
  ).catch((error: unknown) => Promise.reject(isOfTheZip(error) ? failure(error) : error));
}

async function writeZip(
  home: string,
  file: string,
  snapshot: Snapshot,
  { compresses, check }: Writing,
): Promise<void> {
  // A board that is still empty is a board too.
  const folders = await namesUnder(home, ["boards"], (entry) => entry.isDirectory());
  await sweepLeftovers(dirname(file), {
    isOurs: (start) => start.startsWith("Persona Studio ") || basename(file).startsWith(start),
  });
  await writeDurably(
    file,
    () => zipOf(home, snapshot, folders, compresses),
    async (written) => void (await readBack(written, snapshot, check)),
  );
  await syncFolder(dirname(file));
}

/**
 * For a caller that holds the library still, and keeps the user waiting meanwhile. Nothing is compressed, and each
 * file is read back against its checksum but not parsed: either would take about as long as an upgrade does.
 */
export async function backUpQuickly(home: string, file: string): Promise<void> {
  await writeZip(home, file, await takeSnapshot(home), {
    compresses: false,
    check: (entries) =>
      mapFiles(entries, async ({ chunks }) => {
        for await (const _chunk of chunks());
      }),
  });
}

/**
 * Writes the library's own files, laid out as they are, into one zip. Settings, caches and board folders that the
 * user chose stay out.
 */
export async function backUp(
  { home, gate }: { home: string; gate: WriteGate },
  file: string,
): Promise<BackupReport> {
  const snapshot = await gate.steadily(() => takeSnapshot(home));
  // Damage that came from the library is reported; any other stops the backup.
  let damaged: DamagedRecord[] = [];
  await writeZip(home, file, snapshot, {
    compresses: true,
    async check(entries) {
      damaged = await inspect(entries, snapshot.problems, isOfTheZip);
    },
  });
  const bad = new Set(damaged.map((problem) => problem.file));
  const records = snapshot.texts.filter(({ kind, name }) => kind === "record" && !bad.has(name));
  const personas = records.filter(({ name }) => name.startsWith("personas/")).length;
  return { file, personas, trashed: records.length - personas, damaged };
}
