import { memoize } from "es-toolkit";
import { Boards } from "../board/boards.ts";
import type { ShellContext } from "./context.ts";

/** One for the window, so that a model is shown the very snapshot that the panel shows. */
export const boardsOf: (context: ShellContext) => Boards = memoize(
  ({ home, imaging, emit, onQuit }: ShellContext) => {
    const boards = new Boards({ home, imaging, onProgress: (board) => emit("board.progress", board) });
    onQuit(() => boards.stop());
    return boards;
  },
);
