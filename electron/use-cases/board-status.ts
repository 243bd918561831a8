import { z } from "zod";
import type { Board } from "../../shared/board/board.ts";
import type { DescriptionState } from "../../shared/ipc/models.ts";
import { descriptionText } from "../../shared/llm/chat.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { Boards } from "../board/boards.ts";
import { boardOf } from "../board/build-board.ts";
import { type BoardMaterial, boardMaterial } from "../llm/board-material.ts";
import { Descriptions } from "../llm/descriptions.ts";
import { defineUseCase, perStudio, type Workbench } from "./use-case.ts";

/** What `images status` prints. `directory` is null for a persona with no folder. */
export type BoardStatus = Omit<Board, "directory"> & {
  directory: string | null;
  description: string | null;
  descriptionError: string | null;
};

/** One for each door, so that a model is shown the very snapshot that the person sees. */
export const boardsOf = perStudio(({ home, imaging, emit, onQuit }: Workbench) => {
  const boards = new Boards({ home, imaging, onProgress: (board) => emit("board.progress", board) });
  onQuit(() => boards.stop());
  return boards;
});

export const descriptionsOf = perStudio(({ home }: Workbench) => new Descriptions(home));

export function materialIn(studio: Workbench, directory: string | undefined): Promise<BoardMaterial> {
  return boardMaterial(boardsOf(studio), descriptionsOf(studio), directory);
}

export function descriptionStatus({
  description,
  error,
}: DescriptionState): Pick<BoardStatus, "description" | "descriptionError"> {
  return { description: description ? descriptionText(description) : null, descriptionError: error ?? null };
}

export const folderStatus = defineUseCase(
  z.object({ directory: z.string().optional() }),
  async (studio: Workbench, { directory }): Promise<BoardStatus> => {
    if (directory === undefined) return { ...boardOf("", [], []), directory: null, ...descriptionStatus({}) };
    const { description } = await materialIn(studio, directory);
    return { ...(await boardsOf(studio).snapshot(directory)), ...descriptionStatus({ description }) };
  },
);

export const boardStatus = defineUseCase(
  z.object({ id: personaId, refresh: z.boolean().default(false) }),
  async (studio, { id, refresh }) => {
    const { imagesDir } = await studio.library.get(id);
    if (refresh && imagesDir) await boardsOf(studio).refresh(imagesDir);
    return folderStatus(studio, { directory: imagesDir });
  },
);
