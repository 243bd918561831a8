import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ifMissing, mapFiles, namesIn } from "../files/durable-files.ts";
import type { Library } from "./library.ts";
import { inSlices } from "./record-index.ts";
import { PLACES } from "./records.ts";

const HASH = /\b[0-9a-f]{64}\b/g;

export interface OwnedFile {
  /** The persona that the file belongs to. */
  id: string;
  path: string;
  kind: "record" | "version";
}

/** Every file that belongs to a persona, damaged and half-written ones included. */
export async function ownedFiles(library: Library): Promise<OwnedFile[]> {
  const filesIn = async (folder: string, kind: OwnedFile["kind"], id?: string): Promise<OwnedFile[]> =>
    (await namesIn(folder))
      .filter((name) => !name.startsWith(".") && name.includes(".json"))
      .map((name) => ({ id: id ?? name.slice(0, name.indexOf(".")), path: join(folder, name), kind }));
  const { root } = library.history;
  const withHistory = (await namesIn(root)).filter((name) => !name.includes("."));
  const records = await mapFiles(PLACES, (place) => filesIn(library.records.folder(place), "record"));
  const versions = await mapFiles(withHistory, (id) => filesIn(join(root, id), "version", id));
  return [...records, ...versions].flat();
}

/** Which files name which blob. It reads them as text, so a damaged record still keeps its blobs alive. */
export async function blobMentions(files: OwnedFile[]): Promise<Map<string, OwnedFile[]>> {
  const mentions = new Map<string, OwnedFile[]>();
  await inSlices(files, (file) => {
    let text = "";
    try {
      text = readFileSync(file.path, "latin1");
    } catch (error) {
      ifMissing(error);
    }
    for (const hash of new Set(text.match(HASH))) {
      const known = mentions.get(hash);
      if (known) known.push(file);
      else mentions.set(hash, [file]);
    }
  });
  return mentions;
}
