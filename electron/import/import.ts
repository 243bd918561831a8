/** Brings files into the library: the one way in, for the window and the command line alike. */
import { join } from "node:path";
import type { Side } from "../../shared/merge/conflict.ts";
import type { FileResult, ImportChoice, ImportReport } from "../../shared/reports/import-report.ts";
import { withLock } from "../files/lock.ts";
import { type Imaging, localImaging } from "../imaging/imaging.ts";
import type { Library } from "../library/library.ts";
import type { Chosen } from "./decide.ts";
import { Importer } from "./importer.ts";
import { type Scanner, scanPaths } from "./scan-paths.ts";

export interface ImportOptions {
  /** What the user has chosen for a persona that would otherwise be held back. */
  choices?(path: string, key: string): readonly ImportChoice[];
  /** The side chosen for each conflict of an update. Without this, the file wins. */
  sides?(path: string, key: string): Record<string, Side>;
  /** Leaves alone every persona for which nothing was chosen. */
  onlyChosen?: boolean;
  /** Leaves alone everything but the copies of the persona with this id. */
  only?: string;
  /** A text file or sheet that is new waits for `as-persona`, as a character does. */
  asksAboutGuesses?: boolean;
  scanner?: Scanner;
  imaging?: Imaging;
  signal?: AbortSignal;
  onProgress?(done: FileResult): void;
}

async function runImport(library: Library, paths: string[], options: ImportOptions): Promise<ImportReport> {
  const { scanner = scanPaths, imaging = localImaging, onlyChosen, only, signal, onProgress } = options;
  const chosenFor = (path: string, key: string): Chosen | undefined => {
    const choices = options.choices?.(path, key) ?? [];
    return choices.length || !onlyChosen
      ? { choices, sides: options.sides?.(path, key), asksAboutGuesses: options.asksAboutGuesses }
      : undefined;
  };
  const importer = await Importer.of({ library, imaging });
  const report: ImportReport = { files: [], passedOver: 0, isCancelled: false };
  try {
    for await (const scanned of scanner(paths)) {
      if (signal?.aborted) break;
      if (scanned.isUnreadText) report.hasUnreadTexts = true;
      if (scanned.isBystander || (only && scanned.lorebook)) report.passedOver += scanned.count ?? 1;
      else {
        const file = await importer.take(scanned, chosenFor, only);
        report.files.push(file);
        onProgress?.(file);
      }
    }
  } finally {
    await importer.finish();
  }
  return { ...report, isCancelled: signal?.aborted ?? false };
}

/**
 * After a cancel, what was read so far is stored and reported. Imports take turns, across processes, or two of
 * one file would each find the library without it. Their lock is not the library's, so saving goes on meanwhile.
 */
export async function importPaths(
  library: Library,
  paths: string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  library.gate.assertWritable();
  const { signal } = options;
  try {
    return await withLock(join(library.home, "import.lock"), () => runImport(library, paths, options), {
      patienceMs: Infinity,
      signal,
    });
  } catch (error) {
    if (signal?.aborted) return { files: [], passedOver: 0, isCancelled: true };
    throw error;
  }
}
