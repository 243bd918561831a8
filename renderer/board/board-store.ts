import { sortBy } from "es-toolkit";
import { create } from "zustand";
import type { Board, BoardFile } from "../../shared/board/board.ts";
import { invoke, onEvent } from "../bridge.ts";

interface BoardState {
  /** The persona whose board the panel shows, and its folder. */
  id: string | null;
  directory: string | undefined;
  /** Null with no folder, and until the folder is listed. Files are `pending` while it is built. */
  board: Board | null;
}

export const useBoard = create<BoardState>(() => ({ id: null, directory: undefined, board: null }));

onEvent("board.progress", (board) => {
  if (board.directory === useBoard.getState().directory) useBoard.setState({ board });
});

export function isBuilding(board: Board | null): boolean {
  return board?.files.some((file) => file.status === "pending") ?? false;
}

/** Within each role the wide sheets come last, so that they do not break up a row of stills. */
export function inDisplayOrder<File extends BoardFile>(files: File[]): File[] {
  return sortBy(files, ["role", "kind"]);
}

export function openBoard(id: string, directory: string | undefined): Promise<void> {
  const { board, directory: before } = useBoard.getState();
  useBoard.setState({ id, directory, board: directory === before ? board : null });
  return load(false);
}

export function closeBoard(): void {
  useBoard.setState(useBoard.getInitialState());
}

export function refreshBoard(): Promise<void> {
  return load(true);
}

async function load(refresh: boolean): Promise<void> {
  const { id, directory } = useBoard.getState();
  if (!id || !directory) return;
  const board = await invoke("board.load", { id, refresh });
  const now = useBoard.getState();
  if (now.id === id && now.directory === directory) useBoard.setState({ board });
}
