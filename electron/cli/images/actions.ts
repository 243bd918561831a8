import { StudioError } from "../../../shared/studio-error.ts";
import { clearBoard, setBoard } from "../../use-cases/board.ts";
import { type BoardStatus, boardStatus, folderStatus } from "../../use-cases/board-status.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { resolveId } from "../../use-cases/personas.ts";
import { type JsonFlag, printResult, reportFailure, usageError } from "../output.ts";
import { exitOnSignals, withStudio } from "../with-studio.ts";
import { askForMissing } from "./questions.ts";
import { statusText } from "./status-text.ts";

export async function setImages(
  id: string | undefined,
  dir: string | undefined,
  flags: JsonFlag,
): Promise<void> {
  const isComplete = id !== undefined && dir !== undefined;
  if (!isComplete && !process.stdin.isTTY) throw usageError("Give a persona and a folder: images set ID DIR");
  await withStudio(async (studio) => {
    const known = id === undefined ? undefined : await resolveId(studio, id);
    const chosen = known && isComplete ? { id: known, dir } : await askForMissing(studio, known);
    exitOnSignals();
    await setBoard(studio, { id: chosen.id, directory: chosen.dir });
    printStatus(await boardStatus(studio, { id: chosen.id }), flags);
  });
}

export function clearImages(typed: string, flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    await clearBoard(studio, { id });
    printStatus(await boardStatus(studio, { id }), flags);
  });
}

export async function showImages(id: string | undefined, flags: JsonFlag & { dir?: string }): Promise<void> {
  if (Boolean(id) === Boolean(flags.dir)) throw usageError("Give either a persona's ID or --dir DIR.");
  exitOnSignals();
  const status = id
    ? await withStudio(async (studio) => boardStatus(studio, { id: await resolveId(studio, id) }))
    : await folderStatus(workbench(), { directory: flags.dir });
  printStatus(status, flags);
}

/** A file's fault is part of the report. Only a folder that cannot be read fails the command. */
function printStatus(status: BoardStatus, flags: JsonFlag): void {
  printResult(flags, status, statusText);
  if (status.error) reportFailure(new StudioError("folder_unreadable", status.error));
}
