import type { KeyboardEvent } from "react";
import { invoke } from "../bridge.ts";
import { attempt } from "../ui/toast.ts";
import { trashPersonas } from "./persona-actions.ts";
import { type Gesture, pick, selectAll, selectOpenOnly, step } from "./selection.ts";
import { showDialog, useShelf } from "./shelf-store.ts";

export interface ListShape {
  columns: number;
  /** How many lines of rows are in view. */
  lines: number;
}

/** Moves personas to the trash, or asks to delete them for good when they are there already. */
export async function discard(ids: string[]): Promise<void> {
  if (!ids.length) return;
  // The open persona need not be in the place that the shelf shows.
  const trashed = new Set(await invoke("shelf.ids", { scope: { kind: "trash" } }));
  if (ids.every((id) => trashed.has(id))) showDialog({ kind: "purge", ids });
  else await trashPersonas(ids);
}

function actionFor(event: KeyboardEvent, { columns, lines }: ListShape): (() => unknown) | undefined {
  const isCommand = event.ctrlKey || event.metaKey;
  const distances: Record<string, number> = {
    ArrowDown: columns,
    ArrowUp: -columns,
    PageDown: columns * lines,
    PageUp: -columns * lines,
    End: Number.POSITIVE_INFINITY,
    Home: Number.NEGATIVE_INFINITY,
    ...(columns > 1 && { ArrowRight: 1, ArrowLeft: -1 }),
  };
  const distance = distances[event.key];
  const gesture: Gesture = event.shiftKey ? "extend" : isCommand ? "move" : "open";
  if (distance) return () => step(distance, gesture);

  const { cursorId, selectedIds } = useShelf.getState();
  if (event.key === "Enter") return () => (cursorId ? pick(cursorId, "open") : step(1));
  if (event.key === " ") return () => cursorId && pick(cursorId, "toggle");
  if (event.key === "Escape") return selectOpenOnly;
  if (event.key.toLowerCase() === "a" && isCommand) return selectAll;
  // A held key must not empty the shelf.
  if ((event.key === "Delete" || event.key === "Backspace") && !event.repeat)
    return () => discard(selectedIds);
  return undefined;
}

export function onListKey(event: KeyboardEvent, shape: ListShape): void {
  const action = event.altKey ? undefined : actionFor(event, shape);
  if (!action) return;
  event.preventDefault();
  void attempt(action);
}
