/** A zip of any size, read by its central directory. An entry is inflated only when it is asked for. */
import { on } from "node:events";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { asBuffer } from "../../codecs/carriers/bytes.ts";
import { startsLikeZip } from "../../codecs/carriers/zip.ts";
import { type Archive, type FileEntry, folderOf } from "../../codecs/common/folder.ts";
import { checkFileSize, LIMITS, overLimit } from "../../codecs/common/limits.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { linesOf } from "./lines.ts";

/** Names are decoded here, because yauzl would refuse the whole zip over one that climbs out of it. */
const OPTIONS: Options = { lazyEntries: true, autoClose: false, decodeStrings: false };
const UTF8_FLAG = 0x800;

function damaged(cause: unknown): never {
  // A disk's refusal has words of its own. Those of zlib and yauzl would tell the user nothing.
  if (cause instanceof StudioError || "syscall" in Object(cause)) throw cause;
  throw new StudioError("bad-zip", "The zip is damaged or cut off.", { cause });
}

class ZipEntry implements Omit<FileEntry, "name"> {
  readonly #zip: ZipFile;
  readonly #entry: Entry;
  #bytes: Uint8Array | undefined;

  constructor(zip: ZipFile, entry: Entry) {
    this.#zip = zip;
    this.#entry = entry;
  }

  async #stream(): Promise<Readable> {
    if (this.#entry.isEncrypted())
      throw new StudioError("bad-zip", "The zip has a password. Unzip it first.");
    return promisify<Entry, Readable>(this.#zip.openReadStream.bind(this.#zip))(this.#entry).catch(damaged);
  }

  async read(): Promise<Uint8Array> {
    checkFileSize(this.#entry.uncompressedSize);
    // yauzl stops an entry that inflates past the size it declared.
    const bytes = this.#bytes ?? (await buffer(await this.#stream()).catch(damaged));
    this.#bytes = undefined;
    return bytes;
  }

  async *lines(): AsyncGenerator<string> {
    try {
      yield* linesOf(await this.#stream());
    } catch (error) {
      damaged(error);
    }
  }

  async openArchive(): Promise<Archive | undefined> {
    // Kept for the `read` that follows, so that the entry is inflated once.
    const bytes = await this.read();
    if (startsLikeZip(bytes)) return openZip(bytes);
    this.#bytes = bytes;
    return undefined;
  }
}

async function listEntries(zip: ZipFile): Promise<[string, ZipEntry][]> {
  if (zip.entryCount > LIMITS.folderEntries) {
    throw overLimit(`The zip has ${zip.entryCount} entries; the limit is ${LIMITS.folderEntries}.`);
  }
  const files: [string, ZipEntry][] = [];
  const entries = on(zip, "entry", { close: ["end"] }) as AsyncIterable<[Entry]>;
  zip.readEntry();
  for await (const [entry] of entries) {
    // macOS and Info-ZIP write UTF-8 names without saying so.
    const path = yauzl.getFileNameLowLevel(
      entry.generalPurposeBitFlag | UTF8_FLAG,
      entry.fileNameRaw,
      entry.extraFields,
      false,
    );
    if (!path.endsWith("/")) files.push([path, new ZipEntry(zip, entry)]);
    zip.readEntry();
  }
  return files;
}

export async function openZip(source: string | Uint8Array): Promise<Archive> {
  const zip = await (typeof source === "string"
    ? promisify<string, Options, ZipFile>(yauzl.open)(source, OPTIONS)
    : promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer)(asBuffer(source), OPTIONS)
  ).catch(damaged);
  try {
    const folder = folderOf(await listEntries(zip));
    return { list: () => folder.list(), close: () => zip.close() };
  } catch (error) {
    zip.close();
    return damaged(error);
  }
}
