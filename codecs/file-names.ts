import filenamify from "filenamify";

/** Leaves room for an extension within 255 bytes, even when every character takes four. */
const LONGEST_STEM = 55;

/** A name that is one plain file on Linux, macOS and Windows. */
export function safeStem(name: string): string {
  const short = [...name.replace(/\p{Cs}/gu, "")].slice(0, LONGEST_STEM).join("");
  const stem = filenamify(short.replace(/[<>:"/\\|?*\p{Cc}\s]+/gu, " ").replace(/^[ .-]+|[ .]+$/g, ""), {
    replacement: "_",
    maxLength: 255,
  });
  return stem.replace(/^_$/, "") || "persona";
}

export function stemOf(fileName: string): string {
  return fileName.replace(/(?<=.)(\.marinara)?\.[a-z0-9]+$/i, "");
}

/** Hands out each name once, numbering repeats. Case is ignored, as it is on Windows and macOS. */
export function uniqueNames(): (stem: string, extension?: string) => string {
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  const fold = (name: string): string => name.normalize("NFC").toLowerCase();
  return (stem, extension = "") => {
    let name = stem + extension;
    let number = nextNumber.get(fold(name)) ?? 2;
    while (taken.has(fold(name))) name = `${stem} (${number++})${extension}`;
    nextNumber.set(fold(stem + extension), number);
    taken.add(fold(name));
    return name;
  };
}

export function jsonFile(name: string, value: unknown, indent = 2): { name: string; bytes: Uint8Array } {
  return { name, bytes: Buffer.from(JSON.stringify(value, null, indent)) };
}
