/** The library's own files, by kind. Backup, restore and check all go by this, so none can miss a kind. */
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { mapFiles, readSmallFile, TEMPORARY_SUFFIX } from "../../files/durable-files.ts";
import { type Entry, entriesUnder } from "../../files/list-folder.ts";
import { BOOK_LABEL_FILE } from "../formats/from-format-1.ts";
import { MANIFEST_FILE } from "../manifest.ts";
import { copiedId, PLACES } from "../records.ts";

/** `books` is where format 1 kept its lorebooks, which the backup before a migration needs. */
export const TEXT_FOLDERS = [
  ...PLACES,
  "history",
  "lorebooks",
  "books",
  "descriptions",
  "templates",
  "sites",
];
export const MEDIA_FOLDERS = ["blobs", "boards", "drawings"];

const SHAPES = [
  ["record", /^(personas|trash)\/[^./][^/]*\.json$/],
  ["version", /^history\/[0-9a-f-]{36}\/\d+-\w+\.json$/],
  ["lorebook", /^lorebooks\/(trash\/)?[0-9a-f-]{36}\.json$/],
  ["lorebook-version", /^lorebooks\/history\/[0-9a-f-]{36}\/\d+-\w+\.json$/],
  ["book-label", BOOK_LABEL_FILE],
  ["description", /^descriptions\/[0-9a-f]{64}\/[0-9a-f]{64}\.json$/],
  ["template", /^templates\/[0-9a-f-]{36}\.json$/],
  ["site", /^sites\/[0-9a-f-]{36}\.json$/],
  ["blob", /^blobs\/[0-9a-f]{64}$/],
  ["board", /^boards\/[^/]+\/./s],
  // Carried byte for byte, and never looked into.
  [
    "plain",
    /^(descriptions|drawings)\/[^/]+\/[^./][^/]*$|^((lorebooks\/)?history\/[^/]+|lorebooks(\/trash)?)\/[^./][^/]*\.json$/,
  ],
] as const;

export type Kind = (typeof SHAPES)[number][0] | "manifest";

/** A file of a library, on disk or in a backup. */
export interface StoredFile {
  /** Relative to the library's folder, with forward slashes. */
  name: string;
  kind: Kind;
  read(): Promise<Buffer>;
  chunks(): AsyncIterable<Buffer>;
}

export function kindOf(name: string): Kind | undefined {
  if (name === MANIFEST_FILE) return "manifest";
  if (name.endsWith(TEMPORARY_SUFFIX) || /(^|\/)\.{0,2}(\/|$)/.test(name)) return undefined;
  const kind = SHAPES.find(([, shape]) => shape.test(name))?.[0];
  return kind === "record" && copiedId(stemOfFile(name)) ? "plain" : kind;
}

/** The last part of the name, without `.json`: a record's id or a blob's hash. */
export function stemOfFile(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).replace(/\.json$/, "");
}

export async function namesUnder(
  home: string,
  folders: string[],
  isWanted = (entry: Entry): boolean => entry.isFile(),
): Promise<string[]> {
  const listings = await mapFiles(folders, (folder) => entriesUnder(join(home, folder)));
  return listings
    .flatMap((entries) => entries.filter(isWanted))
    .map(({ parentPath, name }) => relative(home, join(parentPath, name)).replaceAll(sep, "/"));
}

export function onDisk(home: string, names: string[]): StoredFile[] {
  return names.flatMap((name) => {
    const [kind, path] = [kindOf(name), join(home, name)];
    const read = kind === "record" ? readSmallFile : readFile;
    return kind ? { name, kind, read: () => read(path), chunks: () => createReadStream(path) } : [];
  });
}
