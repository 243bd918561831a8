import type { RestoreReport } from "./shelf.ts";

export function displayName(name: string): string {
  return name.trim() || "Unnamed persona";
}

export function countOf(count: number, noun = "persona"): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeRestore({ added, reverted, damaged }: RestoreReport): string {
  const sentences = [
    added && `Restored ${countOf(added)}.`,
    reverted && `Put ${countOf(reverted)} back as in the backup; the later text is in History.`,
    damaged[0] &&
      `Skipped ${countOf(damaged.length, "damaged file")}. ${damaged[0].file}: ${damaged[0].reason}`,
  ];
  return sentences.filter(Boolean).join(" ") || "The library already holds everything in that backup.";
}
