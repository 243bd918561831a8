import { exportFiles } from "../../use-cases/export.ts";
import { resolveIds, withStudio } from "../with-studio.ts";
import { checkTarget, deliver, type ExportFlags } from "./deliver.ts";

export async function exportCommand(typed: string[], flags: ExportFlags): Promise<void> {
  checkTarget(flags);
  await withStudio(async (studio) => {
    const exported = await exportFiles(studio, {
      ids: await resolveIds(studio, typed),
      target: flags.to,
      options: flags,
    });
    await deliver(exported, flags, exported.link);
  });
}
