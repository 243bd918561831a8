import { exportLorebook } from "../../use-cases/lorebook-files.ts";
import { resolveLorebookId } from "../../use-cases/lorebooks.ts";
import { deliver, type ExportFlags } from "../transfer/deliver.ts";
import { withStudio } from "../with-studio.ts";

export function exportCommand(book: string, flags: ExportFlags): Promise<void> {
  return withStudio(async (studio) => {
    const id = await resolveLorebookId(studio, book);
    const { file, losses, steps, link } = await exportLorebook(studio, { id, target: flags.to });
    await deliver({ files: [file], losses, steps, refused: [], cautions: [] }, flags, link);
  });
}
