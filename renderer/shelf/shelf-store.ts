import { create } from "zustand";
import type {
  LibraryOverview,
  ShelfFilter,
  ShelfPreferences,
  ShelfScope,
} from "../../shared/library/shelf.ts";
import { invoke } from "../bridge.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { attempt } from "../ui/toast.ts";

export type ShelfDialog =
  | { kind: "palette" }
  | { kind: "damaged" }
  | { kind: "tag" | "new-folder" | "purge" | "combine"; ids: string[] }
  | { kind: "rename"; group: Group };

/** A folder or a tag. */
export type Group = Extract<ShelfScope, { name: string }>;

interface ShelfState extends ShelfPreferences {
  /** The persona in the editor. */
  openId: string | null;
  /** It was reached by moving along the shelf, so the editor leaves the focus where it is. */
  isBrowsing: boolean;
  /** What the shelf's actions apply to: the open persona, or several that were picked. */
  selectedIds: string[];
  /** The row that the keyboard is on. */
  cursorId: string | null;
  /** Where a range selection starts. */
  anchorId: string | null;
  scope: ShelfScope;
  search: string;
  /** Holds only in the gallery, where it is in sight. */
  filter: ShelfFilter;
  /** Null until the library has answered. */
  overview: LibraryOverview | null;
  dialog: ShelfDialog | null;
}

export const useShelf = create<ShelfState>(() => ({
  openId: null,
  isBrowsing: false,
  selectedIds: [],
  cursorId: null,
  anchorId: null,
  scope: { kind: "all" },
  search: "",
  filter: {},
  sort: "name",
  view: "list",
  blurMature: false,
  lens: "full",
  chosenVariants: {},
  overview: null,
  dialog: null,
}));

export const isInGallery = (): boolean => useLayout.getState().place === "gallery";

/** Opens a persona in the editor and selects it alone; null goes back to the welcome. */
export function openPersona(id: string | null, { isBrowsing = false } = {}): void {
  if (id) showPlace("personas");
  useShelf.setState({ openId: id, isBrowsing, selectedIds: id ? [id] : [], cursorId: id, anchorId: id });
}

/** The selection goes too, so that no action reaches personas that are out of sight. */
export function showScope(scope: ShelfScope): void {
  useShelf.setState({ scope, selectedIds: [] });
  if (!isInGallery()) showPlace("personas");
}

export function showDialog(dialog: ShelfDialog): void {
  useShelf.setState({ dialog });
}

export function closeDialog(): void {
  useShelf.setState({ dialog: null });
}

/** These last through a restart. */
export function setPreferences(changes: Partial<ShelfPreferences>): void {
  useShelf.setState(changes);
  const { sort, view, blurMature, lens, chosenVariants } = useShelf.getState();
  void attempt(() => invoke("shelf.remember", { sort, view, blurMature, lens, chosenVariants }));
}

export function setLens(lens: string): void {
  setPreferences({ lens });
}
