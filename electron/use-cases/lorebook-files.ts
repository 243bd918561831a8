/** Lorebooks on their way in and out, on their own. */

import { basename } from "node:path";
import { pick } from "es-toolkit";
import { z } from "zod";
import { stemOf } from "../../codecs/common/file-names.ts";
import { asLorebook } from "../../codecs/read/found.ts";
import { lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import type { LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { loadExportableLorebook, lorebookChoices, lorebookFileFor } from "../export/export-lorebook.ts";
import { readWithinLimit } from "../files/disk-folder.ts";
import { importPaths } from "../import/import.ts";
import { linkLorebook, savedAt } from "../sync/lorebook-links.ts";
import { defineUseCase } from "./use-case.ts";

/** For a picker, which needs a lorebook to link. */
export const addLorebook = defineUseCase(
  z.object({ path: z.string() }),
  async ({ library }, { path }): Promise<LorebookSummary> => {
    // Read first, so that a persona's file is refused and not imported.
    const { name } = asLorebook({ name: stemOf(basename(path)), bytes: readWithinLimit(path) });
    const [file] = (await importPaths(library, [path])).files;
    const [result] = file?.lorebooks ?? [];
    if (!result) throw new StudioError("unreadable", file?.error ?? `${name} could not be imported.`);
    if (result.outcome === "different")
      throw new StudioError(
        "changed",
        `Your library has a different copy of “${name}”. Drop the file on the window to merge it or keep both.`,
      );
    return pick(result, ["id", "name", "entryCount"]);
  },
);

export const lorebookTargets = defineUseCase(
  lorebookCalls["lorebook.targets"].input,
  async ({ library }, { id }) => lorebookChoices(await loadExportableLorebook(library, id)),
);

/** Gives the file's bytes. Call `link` once it is delivered, with the path that its name was saved at, if we saved it. */
export const exportLorebook = defineUseCase(
  lorebookCalls["lorebook.export"].input,
  async ({ library }, { id, target }) => {
    const { written, ...exported } = lorebookFileFor(await loadExportableLorebook(library, id), target);
    const link = async (paths?: ReadonlyMap<string, string>): Promise<void> => {
      const path = paths?.get(exported.file.name);
      if (path || !paths) await linkLorebook(library, written, savedAt(path));
    };
    return { ...exported, link };
  },
);
