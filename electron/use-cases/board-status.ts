import type { Board } from "../../shared/board/board.ts";
import type { DescriptionState } from "../../shared/ipc/models.ts";
import { descriptionText } from "../../shared/llm/chat.ts";
import type { Boards } from "../board/boards.ts";
import { boardOf } from "../board/build-board.ts";
import { boardMaterial } from "../llm/board-material.ts";
import { Descriptions } from "../llm/descriptions.ts";

/** What `images status` prints. `directory` is null for a persona with no folder. */
export type BoardStatus = Omit<Board, "directory"> & {
  directory: string | null;
  description: string | null;
  descriptionError: string | null;
};

export function descriptionStatus({
  description,
  error,
}: DescriptionState): Pick<BoardStatus, "description" | "descriptionError"> {
  return { description: description ? descriptionText(description) : null, descriptionError: error ?? null };
}

export async function boardStatus(home: string, boards: Boards, directory?: string): Promise<BoardStatus> {
  if (directory === undefined) return { ...boardOf("", [], []), directory: null, ...descriptionStatus({}) };
  const { description } = await boardMaterial(boards, new Descriptions(home), directory);
  return { ...(await boards.snapshot(directory)), ...descriptionStatus({ description }) };
}
