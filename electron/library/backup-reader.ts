import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Entry, openPromise } from "yauzl";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { LIBRARY_FORMAT } from "./formats/upgrade.ts";
import { MANIFEST_FILE, manifest } from "./manifest.ts";
import { parseStored } from "./stored-json.ts";

const MAX_ENTRIES = 2_000_000;
const MAX_JSON_BYTES = 64 * 2 ** 20;
const MAX_BLOB_BYTES = 2 ** 30;

export interface BackupEntry {
  /** Relative to the library's folder. */
  name: string;
  read(): Promise<Buffer>;
}

/** Opens a library backup for the length of `use`. Its files may sit inside one top folder. */
export async function withBackup<Result>(
  file: string,
  use: (entries: BackupEntry[]) => Promise<Result>,
): Promise<Result> {
  const refusal = (cause: string): StudioError =>
    new StudioError("not-a-backup", `${basename(file)} cannot be restored: ${cause}`);
  const unreadable = (error: unknown): never => {
    throw (error as NodeJS.ErrnoException).syscall
      ? error
      : refusal("it is not a zip file, or it is damaged or cut off.");
  };
  const zip = await openPromise(file, { autoClose: false }).catch(unreadable);

  async function listEntries(): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    return entries;
  }

  async function read(entry: Entry): Promise<Buffer> {
    const limit = entry.fileName.endsWith(".json") ? MAX_JSON_BYTES : MAX_BLOB_BYTES;
    if (entry.uncompressedSize > limit)
      throw new StudioError("damaged", `It is larger than ${limit / 2 ** 20} MiB.`);
    return zip
      .openReadStreamPromise(entry)
      .then(buffer)
      .catch(() => Promise.reject(new StudioError("damaged", "It cannot be unpacked.")));
  }

  try {
    if (zip.entryCount > MAX_ENTRIES)
      throw refusal(`it holds more than ${MAX_ENTRIES.toLocaleString("en")} files.`);
    const entries = await listEntries().catch(unreadable);
    const marker = entries.find(({ fileName }) => fileName.replace(/^[^/]+\//, "") === MANIFEST_FILE);
    if (!marker)
      throw refusal("it is not a Persona Studio backup. To bring in other apps' files, import them.");
    const { format } = await read(marker)
      .then((bytes) => parseStored(bytes, manifest.parse))
      .catch((error: unknown) =>
        Promise.reject(refusal(`its ${MANIFEST_FILE} is damaged. ${messageOf(error)}`)),
      );
    if (format > LIBRARY_FORMAT) throw refusal("a newer Persona Studio made it. Update the app first.");

    const top = marker.fileName.slice(0, -MANIFEST_FILE.length);
    return await use(
      entries
        .filter(({ fileName }) => fileName.startsWith(top))
        .map((entry) => ({ name: entry.fileName.slice(top.length), read: () => read(entry) })),
    );
  } finally {
    zip.close();
  }
}
