import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

export function filesUnder(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

/** Cards hold their text as base64, where it reads one of three ways, depending on its offset. */
function spellings(text: string) {
  const base64 = [0, 1, 2].map((skip) => {
    const bytes = Buffer.from(text).subarray(skip);
    return bytes.subarray(0, bytes.length - (bytes.length % 3)).toString("base64");
  });
  // The search index holds text in lower case, and Chromium writes UTF-16.
  return [text, text.toLowerCase(), Buffer.from(text, "utf16le"), ...base64];
}

export function filesHolding(folder: string, text: string) {
  return filesUnder(folder).filter((file) => {
    const bytes = readFileSync(join(folder, file));
    return spellings(text).some((spelling) => bytes.includes(spelling));
  });
}
