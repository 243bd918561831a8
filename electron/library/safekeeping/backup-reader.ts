import { constants } from "node:buffer";
import { basename } from "node:path";
import { crc32 } from "node:zlib";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { formatNumber } from "../../../shared/library/wording.ts";
import { hasCode, StudioError } from "../../../shared/studio-error.ts";
import { LIBRARY_FORMAT } from "../formats/upgrade.ts";
import { MANIFEST_FILE, manifest } from "../manifest.ts";
import { parseStored } from "../stored-json.ts";
import { kindOf, type StoredFile } from "./stored-files.ts";

const MAX_ENTRIES = 2_000_000;
/** No text that the library could store takes more bytes. Board files are streamed, and have no limit. */
const MAX_READ_BYTES = constants.MAX_STRING_LENGTH * 3;
/** A zip takes a backslash for a slash. This is the character that Cygwin and WSL put in its place. */
const BACKSLASH = "\uF05C";

const ID = /\/[0-9a-f-]{36}\.json$/;

export const entryNameOf = (name: string): string => name.replaceAll("\\", BACKSLASH);

export interface Backup {
  /** Only the kinds of file that a library has, so none can lead outside it. */
  entries: StoredFile[];
  /** The folders under `boards/`, each by its path there. */
  boardFolders: string[];
}

const isOfTheDisk = (error: unknown): boolean => Boolean((error as NodeJS.ErrnoException).syscall);

/** yauzl checks an entry's size, but not its checksum. */
async function* unpack(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  const damaged = (cause?: unknown): StudioError =>
    new StudioError("bad-zip", "It is damaged in the zip.", { cause });
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw isOfTheDisk(error) ? error : damaged(error);
  }
  if (checksum !== entry.crc32) throw damaged();
}

async function readWhole(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.uncompressedSize > MAX_READ_BYTES) throw new StudioError("damaged", "It is too large to read.");
  // `stream/consumers` goes by way of a Blob, which costs more than a small entry does.
  const chunks: Buffer[] = [];
  for await (const chunk of unpack(zip, entry)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Opens a library backup for the length of `use`. Its files may sit inside one top folder. */
export async function withBackup<Result>(
  file: string,
  use: (backup: Backup) => Promise<Result>,
  { anyFormat = false } = {},
): Promise<Result> {
  const refusal = (cause: string): StudioError =>
    new StudioError("not-a-backup", `${basename(file)} cannot be restored: ${cause}`);
  const unreadable = (error: unknown): never => {
    if (hasCode(error, "EISDIR"))
      throw refusal("it is a folder. Choose the backup's zip, or zip this folder.");
    throw isOfTheDisk(error) ? error : refusal("it is not a zip file, or it is damaged or cut off.");
  };
  const zip = await openPromise(file, { autoClose: false }).catch(unreadable);

  async function listEntries(): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    return entries;
  }

  try {
    if (zip.entryCount > MAX_ENTRIES) throw refusal(`it holds more than ${formatNumber(MAX_ENTRIES)} files.`);
    const listed = await listEntries().catch(unreadable);
    const marker = listed.find(({ fileName }) => fileName.replace(/^[^/]+\//, "") === MANIFEST_FILE);
    const top = marker?.fileName.slice(0, -MANIFEST_FILE.length) ?? "";
    const named = listed
      .filter(({ fileName }) => fileName.startsWith(top))
      .map((entry) => ({ entry, name: entry.fileName.slice(top.length).replaceAll(BACKSLASH, "\\") }));
    const entries = named.flatMap(({ entry, name }) => {
      const kind = kindOf(name);
      return kind ? { name, kind, read: () => readWhole(zip, entry), chunks: () => unpack(zip, entry) } : [];
    });
    // Each record says its own format, so a damaged manifest costs nothing.
    const stated =
      marker &&
      (await readWhole(zip, marker)
        .then((bytes) => parseStored(bytes, manifest.parse))
        .catch(() => undefined));
    if (!marker || !(stated || entries.some(({ kind, name }) => kind === "record" && ID.test(name))))
      throw refusal("it is not a Persona Studio backup. To bring in other apps' files, import them.");
    if (!anyFormat && stated && stated.format > LIBRARY_FORMAT)
      throw refusal("a newer Persona Studio made it. Update the app first.");

    const boardFolders = named.flatMap(({ name }) => /^boards\/(.+)\/[^/]*$/s.exec(name)?.[1] ?? []);
    return await use({ entries, boardFolders: [...new Set(boardFolders)] });
  } finally {
    zip.close();
  }
}
