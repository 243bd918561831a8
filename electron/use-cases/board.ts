/** A persona's image board: its folder, and the cache and tools that build it. */
import { z } from "zod";
import { BOARD_ROLES } from "../../shared/board/board.ts";
import { withStep } from "../../shared/board/choices.ts";
import { boardCalls } from "../../shared/ipc/board.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { addToBoard, setBoardFolder } from "../board/board-folder.ts";
import { boardSettings } from "../board/board-settings.ts";
import { listFolder } from "../board/folder.ts";
import type { BoardPlace } from "../board/plan.ts";
import { rearrange } from "../board/rearrange.ts";
import { Ffmpeg } from "../board/video/ffmpeg.ts";
import { boardsOf } from "./boards-of.ts";
import { defineUseCase, type Studio, type Workbench } from "./use-case.ts";

const persona = z.object({ id: personaId });

export async function placeOf({ library }: Studio, id: string): Promise<BoardPlace> {
  const { imagesDir, boardChoices } = await library.get(id);
  if (!imagesDir) throw new StudioError("no_board", "This persona has no image folder.");
  return { id, imagesDir, boardChoices };
}

/** Fails, with the reason, unless the folder can be read. */
export const checkFolder = defineUseCase(
  z.object({ directory: z.string() }),
  async (_: Workbench, { directory }) => void (await listFolder(directory)),
);

export const loadBoard = defineUseCase(boardCalls["board.load"].input, async (studio, { id, refresh }) => {
  const { imagesDir, boardChoices } = await studio.library.get(id);
  if (!imagesDir) return null;
  const [boards, place] = [boardsOf(studio), { id, imagesDir, boardChoices }];
  const soFar = boards.soFar(place);
  if (soFar && !refresh) studio.emit("board.progress", { id, board: soFar });
  return refresh ? boards.refresh(place) : boards.snapshot(place);
});

export const changeBoard = defineUseCase(boardCalls["board.change"].input, async (studio, { id, change }) =>
  rearrange(studio.library, id, (await placeOf(studio, id)).imagesDir, change),
);

export const stepBoard = defineUseCase(boardCalls["board.step"].input, ({ library }, { id, from, to }) =>
  library.organise([id], { boardChoices: (now) => withStep(now, from, to) }),
);

export const cancelBoard = defineUseCase(persona, async (studio, { id }) =>
  boardsOf(studio).cancel(await placeOf(studio, id)),
);

/** Starts building the board, and does not wait for it. */
export const setBoard = defineUseCase(
  persona.extend({ directory: z.string() }),
  async (studio, { id, directory }) => {
    await setBoardFolder(studio.library, id, directory);
    void boardsOf(studio).refresh(await placeOf(studio, id));
  },
);

export const clearBoard = defineUseCase(persona, ({ library }, { id }) =>
  library.organise([id], { imagesDir: null }),
);

export const addBoardFiles = defineUseCase(
  persona.extend({ role: z.enum(BOARD_ROLES), paths: z.array(z.string()) }),
  ({ library }, { id, role, paths }) => addToBoard(library, id, role, paths),
);

export const boardSetup = defineUseCase(z.void(), async (studio) => ({
  cache: await boardsOf(studio).cacheUsage(),
  ffmpegDir: (await boardSettings(studio.home).read()).ffmpegDir ?? null,
}));

export const emptyBoardCache = defineUseCase(z.void(), (studio) => boardsOf(studio).emptyCache());

/** With no folder, the bundled one. */
export const chooseFfmpeg = defineUseCase(
  z.object({ ffmpegDir: z.string().optional() }),
  async (studio, { ffmpegDir }) => {
    if (ffmpegDir) await new Ffmpeg(ffmpegDir).check();
    await boardSettings(studio.home).write({ ffmpegDir });
    // Clips that the last ffmpeg could not read get another try.
    boardsOf(studio).stop();
  },
);
