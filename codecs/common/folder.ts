/** A folder or a zip, as codecs see it. A name is only ever looked up in a listing, so none leads outside. */
import { messageOf } from "../../shared/studio-error.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import { looseName } from "./file-names.ts";

export interface FileEntry {
  name: string;
  /** Read as some persona's portrait or book, so not to be reported as a file of its own. */
  isTaken?: boolean;
  /** Refuses a file past the size limit without reading it. */
  read(): Promise<Uint8Array>;
  /** In flat memory, for tables of any length. */
  lines(): AsyncIterable<string> | Iterable<string>;
  /** The file's contents when it is a zip. */
  openArchive?(): Promise<Archive | undefined>;
}

export interface Listing {
  files: ReadonlyMap<string, FileEntry>;
  folders: ReadonlyMap<string, Folder>;
}

export interface Folder {
  list(): Promise<Listing>;
}

export interface Archive extends Folder {
  close(): void;
}

const looseIndexes = new WeakMap<object, Map<string, unknown>>();

function lookUp<Value>(entries: ReadonlyMap<string, Value>, name: string): Value | undefined {
  if (entries.has(name)) return entries.get(name);
  const index =
    looseIndexes.get(entries) ?? new Map([...entries].map(([key, value]) => [looseName(key), value]));
  looseIndexes.set(entries, index);
  return index.get(looseName(name)) as Value | undefined;
}

export async function folderAt(folder: Folder, ...names: string[]): Promise<Folder | undefined> {
  let current: Folder | undefined = folder;
  for (const name of names) current &&= lookUp((await current.list()).folders, name);
  return current;
}

export async function fileAt(folder: Folder, ...names: string[]): Promise<FileEntry | undefined> {
  const parent = await folderAt(folder, ...names.slice(0, -1));
  return parent && lookUp((await parent.list()).files, names.at(-1) ?? "");
}

export async function takeAt(folder: Folder, ...names: string[]): Promise<Uint8Array | undefined> {
  const file = await fileAt(folder, ...names);
  if (file) file.isTaken = true;
  return file?.read();
}

/** For a part of an archive that the personas can do without. If it is damaged, that is a warning. */
export function ifSound<Part>(
  what: string,
  warnings: Set<string>,
  reading: Promise<Part>,
): Promise<Part | undefined> {
  return reading.catch((error: unknown) => void warnings.add(`${what} was left out. ${messageOf(error)}`));
}

class ListedFolder implements Folder {
  readonly files = new Map<string, FileEntry>();
  readonly folders = new Map<string, ListedFolder>();

  async list(): Promise<Listing> {
    return this;
  }
}

/** A tree from flat paths, as a zip lists them. Steps that would climb out are dropped. */
export function folderOf(files: Iterable<readonly [path: string, Omit<FileEntry, "name">]>): Folder {
  const root = new ListedFolder();
  for (const [path, file] of files) {
    const names = path.split(/[\\/]/).filter((name) => !["", ".", ".."].includes(name));
    const name = names.pop();
    let parent = root;
    for (const step of names) {
      if (!parent.folders.has(step)) parent.folders.set(step, new ListedFolder());
      parent = parent.folders.get(step) as ListedFolder;
    }
    if (name) parent.files.set(name, Object.assign(file, { name }));
  }
  return root;
}

export function memoryFolder(files: NamedBytes[]): Folder {
  return folderOf(
    files.map(({ name, bytes }) => [
      name,
      { read: async () => bytes, lines: () => new TextDecoder().decode(bytes).split("\n") },
    ]),
  );
}
