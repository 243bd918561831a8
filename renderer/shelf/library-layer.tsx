import { lazy, type ReactElement, Suspense } from "react";
import { useCommand } from "../actions/commands.ts";
import { invoke } from "../bridge.ts";
import { backUpLibrary, restoreLibrary } from "./backup-actions.ts";
import { discard } from "./list-keys.ts";
import { createPersona, duplicatePersonas, organise } from "./persona-actions.ts";
import { step, targetIds } from "./selection.ts";
import { closeDialog, setPreferences, showDialog, useShelf } from "./shelf-store.ts";

const ShelfDialogs = lazy(() => import("./shelf-dialogs.tsx"));

async function toggleFavourite(): Promise<void> {
  const ids = targetIds();
  const { favourite } = await invoke("persona.load", { id: ids[0] as string });
  await organise(ids, { favourite: !favourite });
}

/** A dialog is about the persona that it was opened on, so no shortcut may change personas behind it. */
function unlessInDialog(action: () => unknown): () => unknown {
  return () => {
    if (useShelf.getState().dialog?.kind === "palette") closeDialog();
    else if (document.querySelector("[aria-modal=true]")) return undefined;
    return action();
  };
}

/** Mounted only while there is a persona for these to act on. */
function PersonaCommands(): null {
  useCommand(
    "duplicate",
    unlessInDialog(() => duplicatePersonas(targetIds())),
  );
  useCommand(
    "trash",
    unlessInDialog(() => discard(targetIds())),
  );
  useCommand("favourite", toggleFavourite);
  return null;
}

/** The library's commands and dialogs. */
export function LibraryLayer(): ReactElement {
  const dialog = useShelf((state) => state.dialog);
  const hasTarget = useShelf(({ openId, selectedIds }) => Boolean(openId || selectedIds.length));
  useCommand("new", unlessInDialog(createPersona));
  useCommand(
    "next-persona",
    unlessInDialog(() => step(1)),
  );
  useCommand(
    "previous-persona",
    unlessInDialog(() => step(-1)),
  );
  useCommand("toggle-view", () =>
    setPreferences({ view: useShelf.getState().view === "list" ? "grid" : "list" }),
  );
  useCommand("backup", backUpLibrary);
  useCommand("restore-backup", restoreLibrary);
  useCommand(
    "palette",
    dialog?.kind === "palette" ? closeDialog : unlessInDialog(() => showDialog({ kind: "palette" })),
  );
  return (
    <>
      {hasTarget && <PersonaCommands />}
      <Suspense>{dialog && <ShelfDialogs dialog={dialog} />}</Suspense>
    </>
  );
}
