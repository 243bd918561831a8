/** Lorebooks on their way in and out, on their own. */
import { basename } from "node:path";
import { z } from "zod";
import { stemOf } from "../../codecs/common/file-names.ts";
import { asLorebook } from "../../codecs/read/found.ts";
import { lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import { loadExportableLorebook, lorebookChoices, lorebookFileFor } from "../export/export-lorebook.ts";
import { readWithinLimit } from "../files/disk-folder.ts";
import { linkLorebook, savedAt } from "../sync/lorebook-links.ts";
import { defineUseCase } from "./use-case.ts";

export const addLorebook = defineUseCase(z.object({ path: z.string() }), ({ library }, { path }) =>
  library.lorebooks.put(asLorebook({ name: stemOf(basename(path)), bytes: readWithinLimit(path) })),
);

export const lorebookTargets = defineUseCase(
  lorebookCalls["lorebook.targets"].input,
  async ({ library }, { id }) => lorebookChoices(await loadExportableLorebook(library, id)),
);

/** Gives the file's bytes. Call `link` once it is saved, with the path that its name was saved at. */
export const exportLorebook = defineUseCase(
  lorebookCalls["lorebook.export"].input,
  async ({ library }, { id, target }) => {
    const { written, ...exported } = lorebookFileFor(await loadExportableLorebook(library, id), target);
    const link = async (paths: ReadonlyMap<string, string>): Promise<void> => {
      const path = paths.get(exported.file.name);
      if (path) await linkLorebook(library, written, savedAt(path));
    };
    return { ...exported, link };
  },
);
