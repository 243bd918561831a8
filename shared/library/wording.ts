import type { CheckReport, RestoreReport } from "./safekeeping.ts";

export function displayName(name: string): string {
  return name.trim() || "Unnamed persona";
}

/** As English writes it, whatever the system's language: the words around it are English. */
export function formatNumber(value: number): string {
  return value.toLocaleString("en");
}

export function countOf(count: number, noun = "persona"): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeRestore(report: RestoreReport): string {
  const {
    added,
    trashed,
    reverted,
    refiled,
    keptFolder,
    relinked,
    lorebooks,
    healed,
    files,
    renamed,
    damaged,
  } = report;
  const sentences = [
    added && `Restored ${countOf(added)}.`,
    trashed && `Put ${countOf(trashed)} back in the trash.`,
    reverted && `Put ${countOf(reverted)} back as in the backup; the later text is in History.`,
    refiled && `Brought back tags, folders or other filing for ${countOf(refiled)}.`,
    keptFolder && `Left ${countOf(keptFolder)} in a different folder than in the backup.`,
    relinked && `Brought back the links of ${countOf(relinked)}.`,
    lorebooks && `Restored ${countOf(lorebooks, "lorebook")}.`,
    healed && `Mended ${countOf(healed, "missing or damaged file")}.`,
    // A persona's own versions and pictures go without saying.
    !added && !trashed && files && `Restored ${countOf(files, "file")} of history, pictures or descriptions.`,
    renamed[0] && `Gave ${countOf(renamed.length, "file")} another name, such as ${renamed[0].to}.`,
    damaged.length && `Could not restore ${countOf(damaged.length, "file")}.`,
  ];
  return sentences.filter(Boolean).join(" ") || "The library already holds everything in that backup.";
}

export function describeCheck({ personas, files, damaged }: CheckReport): string {
  const verdict = damaged.length
    ? `${countOf(damaged.length, "file")} ${damaged.length === 1 ? "is" : "are"} damaged or missing.`
    : "Nothing is damaged or missing.";
  return `Read ${countOf(files, "file")} of ${countOf(personas)}. ${verdict}`;
}

export const HOW_TO_MEND =
  "Restoring a backup mends what it holds, and importing a file again mends its portrait and its kept copy.";

export function countOfEntries(count: number): string {
  return count === 1 ? "1 entry" : `${formatNumber(count)} entries`;
}

/** The copies of one persona share its name, so a report tells them apart by their variant's. */
export function withVariantName(name: string, variant: string | undefined): string {
  return variant ? `${name} · ${variant}` : name;
}
