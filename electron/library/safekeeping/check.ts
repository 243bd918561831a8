import { join } from "node:path";
import type { CheckReport } from "../../../shared/library/safekeeping.ts";
import { sweepLeftovers } from "../../files/leftovers.ts";
import type { Library } from "../library.ts";
import { MANIFEST_FILE } from "../manifest.ts";
import { inspect } from "./inspect.ts";
import { takeSnapshot } from "./snapshot.ts";
import { MEDIA_FOLDERS, TEXT_FOLDERS } from "./stored-files.ts";

export async function sweepLibrary({ home, readOnly }: Library): Promise<void> {
  if (readOnly) return;
  await sweepLeftovers(home);
  for (const folder of [...TEXT_FOLDERS, ...MEDIA_FOLDERS, "backups", "cache", "settings"])
    await sweepLeftovers(join(home, folder), { recursive: true });
}

/** Reads every file of the library, and names those that are damaged or missing. */
export async function checkLibrary(library: Library): Promise<CheckReport> {
  await sweepLibrary(library);
  const { texts, media, problems } = await library.gate.steadily(() => takeSnapshot(library.home));
  const { total, trashed, conflictCopies, unfinishedRestore } = await library.overview();
  const files = [...texts, ...media];
  return {
    personas: total,
    trashed,
    files: files.length,
    damaged: (await inspect(files, problems)).map((problem) =>
      problem.file === MANIFEST_FILE
        ? {
            ...problem,
            reason: `${problem.reason} Delete it: the studio makes a new one when it next starts.`,
          }
        : problem,
    ),
    conflictCopies,
    unfinishedRestore: unfinishedRestore ?? null,
  };
}
