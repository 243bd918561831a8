import { clamp, xor } from "es-toolkit";
import { shelfIds } from "./shelf-rows.ts";
import { openPersona, useShelf } from "./shelf-store.ts";

/** What a click or an arrow key does besides moving the cursor. */
export type Gesture = "open" | "select" | "extend" | "toggle" | "move";

export async function pick(id: string, gesture: Gesture): Promise<void> {
  if (gesture === "open") return openPersona(id, { isBrowsing: true });
  if (gesture === "select") return useShelf.setState({ selectedIds: [id], cursorId: id, anchorId: id });
  if (gesture === "move") return useShelf.setState({ cursorId: id });
  if (gesture === "toggle") {
    return useShelf.setState(({ selectedIds }) => ({
      selectedIds: xor(selectedIds, [id]),
      cursorId: id,
      anchorId: id,
    }));
  }
  const ids = await shelfIds();
  const end = ids.indexOf(id);
  const anchor = ids.indexOf(useShelf.getState().anchorId ?? id);
  const start = anchor < 0 ? end : anchor;
  useShelf.setState({
    selectedIds: ids.slice(Math.min(start, end), Math.max(start, end) + 1),
    cursorId: id,
    anchorId: ids[start] ?? id,
  });
}

/** Moves the cursor by `distance` rows, stopping at either end. */
export async function step(distance: number, gesture: Gesture = "open"): Promise<void> {
  const ids = await shelfIds();
  const from = ids.indexOf(useShelf.getState().cursorId ?? "");
  const to = from < 0 && Number.isFinite(distance) ? 0 : clamp(from + distance, 0, ids.length - 1);
  if (ids[to]) await pick(ids[to], gesture);
}

export async function selectAll(): Promise<void> {
  useShelf.setState({ selectedIds: await shelfIds() });
}

export function selectOpenOnly(): void {
  useShelf.setState(({ openId }) => ({ selectedIds: openId ? [openId] : [], anchorId: openId }));
}

/** What a command applies to. */
export function targetIds(): string[] {
  const { selectedIds, openId } = useShelf.getState();
  return selectedIds.length || !openId ? selectedIds : [openId];
}
