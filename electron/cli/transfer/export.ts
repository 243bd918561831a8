import { exportPersonas } from "../../export/export.ts";
import { localImaging } from "../../imaging/imaging.ts";
import type { Library } from "../../library/library.ts";
import { reportFailure } from "../output.ts";
import { withLibrary } from "../with-library.ts";
import { checkTarget, deliver, type ExportFlags } from "./deliver.ts";

/** An id that fits no persona is reported, and the others are still done. */
export async function resolveIds(library: Library, typed: string[]): Promise<string[]> {
  const ids = new Set<string>();
  for (const prefix of typed) await library.resolve(prefix).then((id) => ids.add(id), reportFailure);
  return [...ids];
}

export async function exportCommand(typed: string[], flags: ExportFlags): Promise<void> {
  checkTarget(flags);
  const exported = await withLibrary(async (library) =>
    exportPersonas({ library, imaging: localImaging }, await resolveIds(library, typed), flags.to, flags),
  );
  await deliver(exported, flags);
}
