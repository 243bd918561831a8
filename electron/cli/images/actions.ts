import type { BoardRole } from "../../../shared/board/board.ts";
import { sideEffects } from "../../../shared/board/wording.ts";
import type { BoardChange } from "../../../shared/ipc/board.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { addBoardFiles, changeBoard, clearBoard, setBoard } from "../../use-cases/board.ts";
import { type BoardStatus, boardStatus, folderStatus } from "../../use-cases/board-status.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { resolveId } from "../../use-cases/personas.ts";
import { type JsonFlag, printNote, printResult, reportFailure, usageError } from "../output.ts";
import { exitOnSignals, withStudio } from "../with-studio.ts";
import { askForMissing } from "./questions.ts";
import { statusText } from "./status-text.ts";

export type UseFlags = JsonFlag & { role?: BoardRole; position?: number };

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

export function changeImages(typed: string, change: BoardChange, flags: JsonFlag): Promise<void> {
  exitOnSignals();
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    const { pushedOff, movedUp } = await changeBoard(studio, { id, change });
    printResult(flags, { ...(await boardStatus(studio, { id })), pushedOff, movedUp }, statusText);
    for (const note of sideEffects({ pushedOff, movedUp })) printNote(`note: ${note}`);
  });
}

export function useImages(
  typed: string,
  files: string[],
  { role, position, ...flags }: UseFlags,
): Promise<void> {
  if (position !== undefined && !(Number.isInteger(position) && position > 0))
    throw usageError("--position takes a whole number, from 1.");
  return changeImages(typed, { action: "use", files, role, position }, flags);
}

export function addImages(
  typed: string,
  paths: string[],
  flags: JsonFlag & { role: BoardRole },
): Promise<void> {
  exitOnSignals();
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    const { files, refused, passedOver, pushedOff, movedUp } = await addBoardFiles(studio, {
      id,
      role: flags.role,
      paths,
    });
    const status = await boardStatus(studio, { id });
    printResult(flags, { ...status, added: files, refused, passedOver, pushedOff, movedUp }, statusText);
    for (const note of sideEffects({ pushedOff, movedUp })) printNote(`note: ${note}`);
    if (passedOver.length > 0) printNote(`note: Subfolders passed over: ${passedOver.join(", ")}`);
    for (const { name, reason } of refused) reportFailure(`${name} was not added. ${reason}`);
  });
}

/** A file's fault is part of the report. Only a folder that cannot be read fails the command. */
function printStatus(status: BoardStatus, flags: JsonFlag): void {
  printResult(flags, status, statusText);
  if (status.error) reportFailure(new StudioError("folder_unreadable", status.error));
}
