import { create } from "zustand";
import type { Board } from "../../shared/board/board.ts";
import { invoke, onEvent } from "../bridge.ts";

interface BoardState {
  /** The persona whose board the panel shows, and its folder. */
  id: string | null;
  directory: string | undefined;
  /** Null with no folder, and until the folder is listed. Files are `pending` while it is built. */
  board: Board | null;
  /** How often Refresh was pressed, which makes the thumbnails load again. */
  refreshes: number;
  showsDetails: boolean;
  /** The file that takes the focus once a change has taken `from` off the page. */
  nextFocus?: { from: Element; key: string };
}

export const useBoard = create<BoardState>(() => ({
  id: null,
  directory: undefined,
  board: null,
  refreshes: 0,
  showsDetails: false,
}));

onEvent("board.progress", ({ id, board }) => {
  const now = useBoard.getState();
  if (id === now.id && board.directory === now.directory) useBoard.setState({ board });
});

export function isBuilding(board: Board | null): boolean {
  return board?.files.some((file) => file.status === "pending") ?? false;
}

export function openBoard(id: string, directory: string | undefined): Promise<void> {
  const { board, directory: before } = useBoard.getState();
  useBoard.setState({ id, directory, board: directory === before ? board : null });
  return load(false);
}

export function closeBoard(): void {
  useBoard.setState({ id: null, directory: undefined, board: null, nextFocus: undefined });
}

/** Has the board checked against its folder and the choices. */
export function checkBoard(): Promise<void> {
  return load(false);
}

export function refreshBoard(): Promise<void> {
  useBoard.setState(({ refreshes }) => ({ refreshes: refreshes + 1 }));
  return load(true);
}

let lastLoad = 0;

async function load(refresh: boolean): Promise<void> {
  const { id, directory } = useBoard.getState();
  if (!id || !directory) return;
  const thisLoad = ++lastLoad;
  const board = await invoke("board.load", { id, refresh });
  const now = useBoard.getState();
  if (thisLoad === lastLoad && now.id === id && now.directory === directory) useBoard.setState({ board });
}
