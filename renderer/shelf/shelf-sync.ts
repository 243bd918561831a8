import { intersection, isEqual } from "es-toolkit";
import type { LibraryOverview, ShelfScope } from "../../shared/library/shelf.ts";
import { invoke, onEvent } from "../bridge.ts";
import { rarelyWhileTyping } from "../documents/unsaved.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { attempt } from "../ui/toast.ts";
import { reloadRows, restartRows, shelfIds, useRows } from "./shelf-rows.ts";
import { openPersona, showScope, useShelf } from "./shelf-store.ts";

function stillExists(scope: ShelfScope, { folders, tags }: LibraryOverview): boolean {
  if (!("name" in scope)) return true;
  return (scope.kind === "folder" ? folders : tags).some(({ name }) => name === scope.name);
}

async function loadOverview(): Promise<void> {
  const overview = await invoke("library.overview");
  if (!isEqual(overview, useShelf.getState().overview)) useShelf.setState({ overview });
  if (!stillExists(useShelf.getState().scope, overview)) showScope({ kind: "all" });
}

/** A persona opened from elsewhere must be on the shelf, whatever was being searched for. */
async function reveal(id: string): Promise<void> {
  if (useRows.getState().rows.some((row) => row.id === id)) return;
  const { scope, search } = useShelf.getState();
  if (scope.kind === "all" && !search) return;
  reloadRows();
  const isListed = (await shelfIds()).includes(id);
  if (!isListed && useShelf.getState().openId === id)
    useShelf.setState({ scope: { kind: "all" }, search: "" });
}

/** Rows that leave the shelf leave a selection too, so that no action reaches them unseen. */
async function trimSelection(): Promise<void> {
  const { selectedIds } = useShelf.getState();
  if (selectedIds.length < 2) return;
  const listed = intersection(selectedIds, await shelfIds());
  if (listed.length < selectedIds.length && selectedIds === useShelf.getState().selectedIds)
    useShelf.setState({ selectedIds: listed });
}

/** Keeps the stores in step with the library for as long as the window lives. */
export function followLibrary(): void {
  onEvent(
    "library.changed",
    rarelyWhileTyping(() => {
      reloadRows();
      void attempt(loadOverview);
      void attempt(trimSelection);
    }),
  );
  useShelf.subscribe((now, before) => {
    if ((["search", "scope", "sort", "filter"] as const).some((key) => now[key] !== before[key]))
      restartRows();
    const id = now.openId;
    if (!id || id === before.openId) return;
    void attempt(() => reveal(id));
    // Walking through the recent ones must not shuffle them under the cursor.
    if (now.scope.kind !== "recent") void attempt(() => invoke("persona.opened", { id }));
  });

  void attempt(async () => {
    const { preferences, lastOpened } = await invoke("shelf.start");
    useShelf.setState(preferences);
    reloadRows();
    const { place } = useLayout.getState();
    if (lastOpened && !useShelf.getState().openId) openPersona(lastOpened);
    // A lorebook may have been recovered already.
    showPlace(place);
    await loadOverview();
  });
}
