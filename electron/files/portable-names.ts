import { extname } from "node:path";
import { MAX_NAME_BYTES, withinBytes } from "./durable-files.ts";

const MAX_EXTENSION_LENGTH = 16;

/** The nearest name that Windows, macOS, Linux and a FAT stick all take. A name that they take stays as it is. */
export function portableName(name: string): string {
  const legal = name
    .replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_");
  const extension = extname(legal).length <= MAX_EXTENSION_LENGTH ? extname(legal) : "";
  const stem = legal.slice(0, legal.length - extension.length);
  return withinBytes(stem, MAX_NAME_BYTES - Buffer.byteLength(extension)) + extension;
}
