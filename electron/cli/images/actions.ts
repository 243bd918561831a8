import { StudioError } from "../../../shared/studio-error.ts";
import { setBoardFolder } from "../../board/board-folder.ts";
import { studioHome } from "../../library/home.ts";
import { boardStatus } from "../../use-cases/board-status.ts";
import { commandBoards } from "../command-boards.ts";
import { type JsonFlag, printResult, reportFailure, usageError } from "../output.ts";
import { withLibrary } from "../with-library.ts";
import { askForMissing } from "./questions.ts";
import { statusText } from "./status-text.ts";

export async function setImages(
  id: string | undefined,
  dir: string | undefined,
  flags: JsonFlag,
): Promise<void> {
  const isComplete = id !== undefined && dir !== undefined;
  if (!isComplete && !process.stdin.isTTY) throw usageError("Give a persona and a folder: images set ID DIR");
  const folder = await withLibrary(async (library) => {
    const known = id === undefined ? undefined : await library.resolve(id);
    const chosen = known && isComplete ? { id: known, dir } : await askForMissing(library, known);
    return setBoardFolder(library, chosen.id, chosen.dir);
  });
  await printStatus(folder, flags);
}

export async function clearImages(id: string, flags: JsonFlag): Promise<void> {
  await withLibrary(async (library) => library.organise([await library.resolve(id)], { imagesDir: null }));
  await printStatus(undefined, flags);
}

export async function showImages(id: string | undefined, flags: JsonFlag & { dir?: string }): Promise<void> {
  if (Boolean(id) === Boolean(flags.dir)) throw usageError("Give either a persona's ID or --dir DIR.");
  const persona = id
    ? await withLibrary(async (library) => library.get(await library.resolve(id)))
    : undefined;
  await printStatus(persona?.imagesDir ?? flags.dir, flags);
}

/** A file's fault is part of the report. Only a folder that cannot be read fails the command. */
async function printStatus(directory: string | undefined, flags: JsonFlag): Promise<void> {
  const home = studioHome();
  const status = await boardStatus(home, commandBoards(home), directory);
  printResult(flags, status, statusText);
  if (status.error) reportFailure(new StudioError("folder_unreadable", status.error));
}
