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

/** For comparing names, which change case and accent form as they pass through Windows and macOS. */
export function looseName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** The same without the number that browsers and apps add to a name that is taken. */
export function bareName(name: string): string {
  return looseName(name).replace(/\s*\(\d+\)$/, "");
}

/** Hands out each name once, numbering repeats. */
export function uniqueNames(): (stem: string, extension?: string) => string {
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  return (stem, extension = "") => {
    let name = stem + extension;
    let number = nextNumber.get(looseName(name)) ?? 2;
    while (taken.has(looseName(name))) name = `${stem} (${number++})${extension}`;
    nextNumber.set(looseName(stem + extension), number);
    taken.add(looseName(name));
    return name;
  };
}

export function jsonFile(name: string, value: unknown, indent = 2): { name: string; bytes: Uint8Array } {
  return { name, bytes: Buffer.from(JSON.stringify(value, null, indent)) };
}
