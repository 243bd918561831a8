/** Small zips that are one file to their app, held in memory. Large archives are streamed as a `Folder`. */
import { unzipSync, type Zippable, zipSync } from "fflate";
import { StudioError } from "../../shared/studio-error.ts";
import { checkFileSize } from "../common/limits.ts";
import type { NamedBytes } from "./bytes.ts";
import { asBuffer } from "./bytes.ts";

const LOCAL_HEADER = "PK\x03\x04";
const END_RECORD = "PK\x05\x06";
/** The end record and the longest comment that may follow it. */
const END_SEARCH_BYTES = 22 + 0xffff;

export function startsLikeZip(bytes: Uint8Array): boolean {
  return [LOCAL_HEADER, END_RECORD].includes(asBuffer(bytes).toString("latin1", 0, 4));
}

/** The zip within these bytes. RisuAI appends a CHARX to a JPEG, so it need not start at the first byte. */
export function zipWithin(bytes: Uint8Array): Uint8Array | undefined {
  const file = asBuffer(bytes);
  if (startsLikeZip(file)) return file;
  if (!file.subarray(-END_SEARCH_BYTES).includes(END_RECORD, 0, "latin1")) return undefined;
  const start = file.indexOf(LOCAL_HEADER, 0, "latin1");
  return start > 0 ? file.subarray(start) : undefined;
}

export function unzip(zip: Uint8Array): Record<string, Uint8Array> {
  let inflatedBytes = 0;
  try {
    return unzipSync(zip, {
      filter: ({ originalSize }) => {
        inflatedBytes += originalSize;
        checkFileSize(inflatedBytes);
        return true;
      },
    });
  } catch (cause) {
    if (cause instanceof StudioError) throw cause;
    throw new StudioError("bad-zip", "The zip is damaged or cut off.", { cause });
  }
}

/** Writes no directory entries: one of those fails Lumiverse's whole import. */
export function zip(files: NamedBytes[], modified: Date): Uint8Array {
  const entries: Zippable = Object.fromEntries(
    files.map(({ name, bytes }) => [name, [bytes, { level: name.endsWith(".png") ? 0 : 6 }]]),
  );
  return zipSync(entries, { mtime: modified });
}
