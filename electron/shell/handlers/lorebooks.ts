import type { Handlers } from "../../../shared/ipc/index.ts";
import type { lorebookCalls } from "../../../shared/ipc/lorebooks.ts";
import { previewLore, testLorebook } from "../../use-cases/lore.ts";
import {
  createLorebook,
  duplicateLorebooks,
  glanceAtLorebook,
  keepLorebookVersion,
  linkLorebook,
  listLorebooks,
  listLorebookVersions,
  loadLorebook,
  patchLorebook,
  purgeLorebooks,
  restoreLorebooks,
  saveLorebook,
  searchLorebooks,
  trashLorebooks,
  unlinkLorebook,
} from "../../use-cases/lorebooks.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

/** The codecs are loaded only for files. */
const files = (): Promise<typeof import("../../use-cases/lorebook-files.ts")> =>
  import("../../use-cases/lorebook-files.ts");

export function lorebookHandlers(context: ShellContext): Handlers<typeof lorebookCalls> {
  return {
    ...served(context, {
      "lorebook.list": listLorebooks,
      "lorebook.search": searchLorebooks,
      "lorebook.load": loadLorebook,
      "lorebook.save": saveLorebook,
      "lorebook.patch": patchLorebook,
      "lorebook.glance": glanceAtLorebook,
      "lorebook.create": createLorebook,
      "lorebook.duplicate": duplicateLorebooks,
      "lorebook.trash": trashLorebooks,
      "lorebook.restore": restoreLorebooks,
      "lorebook.purge": purgeLorebooks,
      "lorebook.history": listLorebookVersions,
      "lorebook.keep": keepLorebookVersion,
      "lorebook.link": linkLorebook,
      "lorebook.unlink": unlinkLorebook,
      "lorebook.test": testLorebook,
      "lorebook.preview": previewLore,
    }),
    async "lorebook.pick"() {
      const path = await context.dialogs.openFile({
        about: "imports",
        title: "Choose a lorebook",
        filters: [{ name: "Lorebooks", extensions: ["json"] }],
      });
      return path ? (await files()).addLorebook(context, { path }) : null;
    },
    "lorebook.targets": async (input) => (await files()).lorebookTargets(context, input),
    async "lorebook.plan"(request) {
      const { file, losses } = await (await files()).exportLorebook(context, request);
      return { fileName: file.name, losses };
    },
    async "lorebook.export"(request) {
      const { file, steps, link } = await (await files()).exportLorebook(context, request);
      const saved = await (await import("./export.ts")).saveExport(context, [file], link);
      return saved && { ...saved, steps, refusals: [], cautions: [] };
    },
  };
}
