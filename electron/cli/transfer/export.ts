import { FRIEND_FILES } from "../../../shared/reports/friend-files.ts";
import { exportFiles } from "../../use-cases/export.ts";
import { resolveIds, withStudio } from "../with-studio.ts";
import { checkTarget, deliver, type ExportFlags } from "./deliver.ts";

export async function exportCommand(typed: string[], flags: ExportFlags): Promise<void> {
  if (!FRIEND_FILES.some(({ id }) => id === flags.to)) checkTarget(flags);
  await withStudio(async (studio) => {
    const exported = await exportFiles(studio, {
      ids: await resolveIds(studio, typed),
      target: flags.to,
      options: flags,
    });
    await deliver(exported, flags, exported.link);
  });
}
