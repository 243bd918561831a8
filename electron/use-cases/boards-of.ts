import { Boards } from "../board/boards.ts";
import { perStudio, type Workbench } from "./use-case.ts";

/** One for each door, so that a model is shown the very snapshot that the person sees. */
export const boardsOf = perStudio(({ home, imaging, emit, onQuit }: Workbench) => {
  const boards = new Boards({
    home,
    imaging,
    onProgress: (board, id) => id && emit("board.progress", { id, board }),
  });
  onQuit(() => boards.stop());
  return boards;
});
