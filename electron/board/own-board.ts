import { constants } from "node:fs";
import { copyFile, lstat, mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { arrange } from "../../shared/board/choices.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { claimDescriptions, descriptionsClaimedBy } from "../library/model-work.ts";
import { setBoardFolder, studioFolder } from "./board-folder.ts";
import { listFolder } from "./folder.ts";
import { isInLibrary } from "./removed.ts";

/**
 * Gives a persona that was made from `original` its pictures in a folder of its own. Of a user's folder, which may hold
 * thousands, only the files with a slot are copied. A folder that cannot be read has nothing to copy, and stays named.
 */
export async function giveOwnBoard(library: Library, id: string, original: string): Promise<void> {
  const { imagesDir, boardChoices, body } = await library.get(id);
  const listing = imagesDir && (await listFolder(imagesDir).catch(() => undefined));
  if (!imagesDir || !listing) return;
  const { sources } = listing;
  const files = isInLibrary(library.home, imagesDir) ? sources : arrange(sources, boardChoices).slotted;
  const folder = studioFolder(library, id, body.name);
  try {
    await mkdir(folder, { recursive: true });
    for (const { key, source } of files) {
      if (!(await lstat(source).catch(() => undefined))?.isFile()) continue;
      await mkdir(dirname(join(folder, key)), { recursive: true });
      await copyFile(source, join(folder, key), constants.COPYFILE_FICLONE);
    }
  } catch (error) {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    throw new StudioError(
      "folder_unreadable",
      `The new persona shares its image folder, because the pictures could not be copied. ${messageOf(error)}`,
    );
  }
  await setBoardFolder(library, id, folder);
  for (const described of await descriptionsClaimedBy(library.home, original))
    await claimDescriptions(described, id);
}
