/** Dragging the board's own files about, and files in from outside. */
import { type DOMAttributes, type DragEvent, useState } from "react";

const BOARD_FILE = "application/x-persona-studio-board-file";

export function draggable(key: string): DOMAttributes<HTMLElement> & { draggable: true; "data-key": string } {
  return {
    draggable: true,
    "data-key": key,
    onDragStart({ dataTransfer }) {
      dataTransfer.setData(BOARD_FILE, key);
      dataTransfer.effectAllowed = "move";
    },
  };
}

/** The innermost target that takes a drop gets it. */
export function useDropTarget(
  onKey: (key: string) => unknown,
  onFiles?: (files: File[]) => unknown,
): [isTarget: boolean, DOMAttributes<HTMLElement>] {
  const [isTarget, setIsTarget] = useState(false);
  const takes = ({ defaultPrevented, dataTransfer: { types } }: DragEvent): boolean =>
    !defaultPrevented && (types.includes(BOARD_FILE) || (onFiles !== undefined && types.includes("Files")));
  return [
    isTarget,
    {
      onDragOver(event) {
        const isMine = takes(event);
        setIsTarget(isMine);
        if (isMine) event.preventDefault();
      },
      onDragLeave: () => setIsTarget(false),
      onDrop(event) {
        setIsTarget(false);
        if (!takes(event)) return;
        event.preventDefault();
        const key = event.dataTransfer.getData(BOARD_FILE);
        if (key) onKey(key);
        else onFiles?.([...event.dataTransfer.files]);
      },
    },
  ];
}
