/** Takes pictures off a board. */
import { readFile } from "node:fs/promises";
import { extname, parse } from "node:path";
import { z } from "zod";
import type { BoardSource, LoadedFile } from "../../shared/board/board.ts";
import { type BoardPicture, boardCalls } from "../../shared/ipc/board.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { exportFolder, moodBoardPng } from "../board/export-board.ts";
import { placeOf } from "./board.ts";
import { boardsOf } from "./boards-of.ts";
import { storePortrait } from "./portraits.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

const file = boardCalls["board.asPng"].input;
const picture = boardCalls["board.original"].input;

/** Two files of one role can share a name, but never a key. */
function pickOut<File extends BoardSource>(files: File[], { role, name }: BoardPicture): File | undefined {
  const own = files.filter((file) => file.role === role);
  return own.find(({ key }) => key === name) ?? own.find((file) => file.name === name);
}

/** Does not wait for the rest of the board, so a picture can be used as soon as it shows. */
async function fileOf(studio: Studio, wanted: BoardPicture): Promise<LoadedFile> {
  const files = boardsOf(studio).soFar(await placeOf(studio, wanted.id))?.files;
  const found = pickOut(files ?? [], wanted);
  if (found?.status !== "loaded")
    throw new StudioError("not_on_board", "That file is no longer on the board.");
  return found;
}

export const boardOriginal = defineUseCase(picture, async (studio, wanted) =>
  boardsOf(studio).original(await fileOf(studio, wanted), wanted.tile),
);

/** Only for a file that the board lists: the page names no path. */
export const boardThumbnail = defineUseCase(
  z.object({ id: personaId, key: z.string() }),
  async (studio, { id, key }) => {
    const boards = boardsOf(studio);
    const found = boards.soFar(await placeOf(studio, id))?.files.find((file) => file.key === key);
    if (!found) throw new StudioError("not_on_board", "That file is no longer in the folder.");
    return boards.thumbnails.of(found);
  },
);

export const portraitFromBoard = defineUseCase(picture, async (studio, wanted) =>
  storePortrait(studio, await boardOriginal(studio, wanted)),
);

export const boardImageAsPng = defineUseCase(file, async (studio, wanted) =>
  studio.imaging.portraitPng(await readFile((await fileOf(studio, wanted)).path)),
);

/** What a model gets for a file that shows, under a name to save it by. */
export const boardImageAsFile = defineUseCase(file, async (studio, wanted) => {
  const { name, timestamps, path } = await fileOf(studio, wanted);
  const suffix = timestamps ? "contact sheet" : "for models";
  return { name: `${parse(name).name} ${suffix}${extname(path)}`, bytes: await readFile(path) };
});

/** What a model gets for a file, once the whole board is built. */
export const builtBoardImage = defineUseCase(file, async (studio, { id, role, name }) => {
  const { imagesDir, boardChoices } = await studio.library.get(id);
  const images = imagesDir ? (await boardsOf(studio).withImages({ id, imagesDir, boardChoices })).images : [];
  const image = pickOut(images, { id, role, name });
  if (!image) throw new StudioError("not-found", `The board has no loaded ${role} file "${name}".`);
  return image;
});

export const drawMoodBoard = defineUseCase(z.object({ id: personaId }), async (studio, { id }) => {
  const board = await boardsOf(studio).withImages(await placeOf(studio, id));
  return moodBoardPng(board, (await studio.library.get(id)).body.name, studio.imaging);
});

/** Returns the new folder within `parent`. */
export const exportBoard = defineUseCase(
  z.object({ id: personaId, parent: z.string() }),
  async (studio, { id, parent }) => {
    const board = await boardsOf(studio).withImages(await placeOf(studio, id));
    return exportFolder(board, (await studio.library.get(id)).body.name, parent);
  },
);
