import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { blobHash } from "../../shared/stored-schema.ts";
import { ifMissing, mapFiles, namesIn, writeDurably } from "../files/durable-files.ts";
import { MANIFEST_FILE } from "./manifest.ts";
import { PLACES } from "./records.ts";
import type { WriteGate } from "./write-gate.ts";

/** `books` is where format 1 kept its lorebooks, which the backup before a migration needs. */
const TEXT_FOLDERS = [...PLACES, "history", "lorebooks", "books"];

type Texts = [path: string, bytes: Buffer][];

export function backupFileName(now = new Date()): string {
  return `Persona Studio backup ${now.toLocaleDateString("sv")}.zip`;
}

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(ifMissing);
  return (entries ?? [])
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

async function readTexts(home: string): Promise<Texts> {
  const inFolders = await mapFiles(TEXT_FOLDERS, (name) => filesIn(join(home, name)));
  const paths = [join(home, MANIFEST_FILE), ...inFolders.flat()].filter((path) => path.endsWith(".json"));
  return mapFiles(paths, async (path) => [path, await readFile(path)]);
}

/** For a caller that holds the library still already. */
export async function writeBackup(
  home: string,
  file: string,
  read: Promise<Texts> = readTexts(home),
): Promise<void> {
  const texts = await read;
  const blobs = (await namesIn(join(home, "blobs"))).filter((name) => blobHash.safeParse(name).success);
  // A board folder that the user chose is not the library's, so only those that the studio made go in.
  const stored = [
    ...blobs.map((hash) => join(home, "blobs", hash)),
    ...(await filesIn(join(home, "boards"))),
  ];
  const entryName = (path: string): string => relative(home, path).replaceAll(sep, "/");

  await writeDurably(file, () => {
    const zip = new ZipFile();
    const output = zip.outputStream as Readable;
    zip.on("error", (error) => output.destroy(error));
    for (const [path, bytes] of texts) {
      // `addBuffer` would start every compressor at once.
      zip.addReadStreamLazy(entryName(path), (supply) => supply(null, Readable.from([bytes])));
    }
    for (const path of stored) zip.addFile(path, entryName(path), { compress: false });
    zip.end();
    return output;
  });
}

/** Writes the library's own files, laid out as they are, into one zip. Settings and caches stay out. */
export function backUp({ home, gate }: { home: string; gate: WriteGate }, file: string): Promise<void> {
  // Only the records need to hold still. Blobs never change, so saving goes on while they are copied.
  return writeBackup(
    home,
    file,
    gate.steadily(() => readTexts(home)),
  );
}
