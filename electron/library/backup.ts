import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { blobHash } from "../../shared/persona/persona.ts";
import { ifMissing, mapFiles, namesIn, writeDurably } from "../files/durable-files.ts";
import type { Library } from "./library.ts";
import { MANIFEST_FILE } from "./manifest.ts";
import { ownedFiles } from "./mentions.ts";

export function backupFileName(now = new Date()): string {
  return `Persona Studio backup ${now.toLocaleDateString("sv")}.zip`;
}

async function readTexts(library: Library): Promise<[path: string, bytes: Buffer][]> {
  const paths = [
    join(library.home, MANIFEST_FILE),
    ...(await ownedFiles(library)).map(({ path }) => path),
    ...(await namesIn(library.books.folder)).map((name) => join(library.books.folder, name)),
  ];
  return mapFiles(
    paths.filter((path) => path.endsWith(".json")),
    async (path) => [path, await readFile(path)],
  );
}

/** The image boards that the studio made itself. A folder that the user chose is not the library's. */
async function boardFiles({ home }: Library): Promise<string[]> {
  const entries = await readdir(join(home, "boards"), { recursive: true, withFileTypes: true }).catch(
    ifMissing,
  );
  return (entries ?? [])
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

/** Writes the library's own files, laid out as they are, into one zip. Settings and caches stay out. */
export async function backUp(library: Library, file: string): Promise<void> {
  // Only the records need to hold still. Blobs never change, so saving goes on while they are copied.
  const texts = await library.gate.steadily(() => readTexts(library));
  const blobs = (await namesIn(library.blobs.folder)).filter((name) => blobHash.safeParse(name).success);
  const stored = [...blobs.map((hash) => library.blobs.path(hash)), ...(await boardFiles(library))];
  const entryName = (path: string): string => relative(library.home, path).replaceAll(sep, "/");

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
