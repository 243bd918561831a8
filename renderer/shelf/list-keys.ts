import type { KeyboardEvent } from "react";
import { attempt } from "../ui/toast.ts";
import { type Gesture, pick, selectAll, selectOpenOnly, step } from "./selection.ts";
import { isInGallery, useShelf } from "./shelf-store.ts";
import { discardSelectedRows } from "./trash-actions.ts";

export interface ListShape {
  columns: number;
  /** How many lines of rows are in view. */
  lines: number;
}

/** How many rows a key moves the cursor by. */
export function distanceOf(key: string, { columns, lines }: ListShape): number | undefined {
  const distances: Record<string, number> = {
    ArrowDown: columns,
    ArrowUp: -columns,
    PageDown: columns * lines,
    PageUp: -columns * lines,
    End: Number.POSITIVE_INFINITY,
    Home: Number.NEGATIVE_INFINITY,
    ...(columns > 1 && { ArrowRight: 1, ArrowLeft: -1 }),
  };
  return distances[key];
}

function actionFor(event: KeyboardEvent, shape: ListShape): (() => unknown) | undefined {
  const isCommand = event.ctrlKey || event.metaKey;
  const distance = distanceOf(event.key, shape);
  // Opening a persona would leave the gallery.
  const plain = isInGallery() ? "select" : "open";
  const gesture: Gesture = event.shiftKey ? "extend" : isCommand ? "move" : plain;
  if (distance) return () => step(distance, gesture);

  const { cursorId, selectedIds } = useShelf.getState();
  if (event.key === "Enter") return () => (cursorId ? pick(cursorId, "open") : step(1));
  if (event.key === " ") return () => cursorId && pick(cursorId, "toggle");
  if (event.key === "Escape" && (!isInGallery() || selectedIds.length > 1)) return selectOpenOnly;
  if (event.key.toLowerCase() === "a" && isCommand) return selectAll;
  // A held key must not empty the shelf.
  if ((event.key === "Delete" || event.key === "Backspace") && !event.repeat) return discardSelectedRows;
  return undefined;
}

export function onListKey(event: KeyboardEvent, shape: ListShape): void {
  const action = event.altKey ? undefined : actionFor(event, shape);
  if (!action) return;
  event.preventDefault();
  void attempt(action);
}
