import { exportPersonas } from "../../export/export.ts";
import { resolveIds, withStudio } from "../with-studio.ts";
import { checkTarget, deliver, type ExportFlags } from "./deliver.ts";

export async function exportCommand(typed: string[], flags: ExportFlags): Promise<void> {
  checkTarget(flags);
  const exported = await withStudio(async (studio) =>
    exportPersonas(studio, await resolveIds(studio, typed), flags.to, flags),
  );
  await deliver(exported, flags);
}
