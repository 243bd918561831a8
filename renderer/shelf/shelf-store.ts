import { create } from "zustand";
import type { LibraryOverview, ShelfScope } from "../../shared/shelf.ts";

interface ShelfState {
  /** The persona in the editor. */
  openId: string | null;
  /** What the shelf's actions apply to: the open persona, or several that were picked. */
  selectedIds: string[];
  scope: ShelfScope;
  search: string;
  /** Null until the library has answered. */
  overview: LibraryOverview | null;
}

export const useShelf = create<ShelfState>(() => ({
  openId: null,
  selectedIds: [],
  scope: { kind: "all" },
  search: "",
  overview: null,
}));

/** Opens a persona in the editor and selects it alone; null goes back to the welcome. */
export function openPersona(id: string | null): void {
  useShelf.setState({ openId: id, selectedIds: id ? [id] : [] });
}
