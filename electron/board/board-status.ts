import type { Board } from "../../shared/board.ts";
import type { Boards } from "./boards.ts";
import { boardOf } from "./build-board.ts";

/** What `images status` prints. `directory` is null for a persona with no folder. */
export type BoardStatus = Omit<Board, "directory"> & {
  directory: string | null;
  description: string | null;
  descriptionError: string | null;
};

export async function boardStatus(_home: string, boards: Boards, directory?: string): Promise<BoardStatus> {
  const undescribed = { description: null, descriptionError: null };
  if (directory === undefined) return { ...boardOf("", [], []), directory: null, ...undescribed };
  return { ...(await boards.snapshot(directory)), ...undescribed };
}
