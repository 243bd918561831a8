import { createHash } from "node:crypto";
import { StudioError } from "../../shared/studio-error.ts";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export function sha256(data: Uint8Array | string): string {
  return createHash("sha256").update(data).digest("hex");
}

/** A view, not a copy. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

// The byte-order mark stays in the text, so that an edited file keeps it.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch (cause) {
    const message = "The file is not UTF-8 text. If it is a persona, save it again with the UTF-8 encoding.";
    throw new StudioError("not-utf8", message, { cause });
  }
}

/** Blanks a byte-order mark, so that parsers accept the text and their offsets still hold. */
export function blankMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}
