import type { ReactElement } from "react";
import type { CommandId } from "../../shared/ipc/commands.ts";
import { useCommand } from "../actions/commands.ts";
import { unlessInDialog } from "../actions/unless-in-dialog.ts";
import { useDraft } from "../editor/draft-store.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { openMerge, showDuplicates } from "../merge/merge-store.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { toast } from "../ui/toast.ts";
import { catchTyping } from "../ui/type-ahead.ts";
import { backUpLibrary, restoreLibrary } from "./backup-actions.ts";
import { toggleFavourite } from "./filing-actions.ts";
import { createPersona, duplicatePersonas } from "./persona-actions.ts";
import { step, targetIds } from "./selection.ts";
import {
  closeDialog,
  isInGallery,
  type ShelfDialog,
  setPreferences,
  showDialog,
  useShelf,
} from "./shelf-store.ts";
import { restorePersonas, trashPersonas } from "./trash-actions.ts";

const ShelfDialogs = onDemand(() => import("./shelf-dialogs.tsx"));

/** What is typed while the dialog loads is meant for it, and not for the editor. */
function showForTyping(dialog: ShelfDialog): void {
  const stopCatching = catchTyping((box) => box.matches("[aria-modal] input"));
  // Once the dialog is there, it takes Escape itself.
  const cancel = ({ key, isComposing }: KeyboardEvent): void => {
    if (key === "Escape" && !isComposing && !document.querySelector("[aria-modal]")) closeDialog();
  };
  window.addEventListener("keydown", cancel);
  showDialog(dialog);
  const stopWatching = useShelf.subscribe((now) => {
    if (now.dialog === dialog) return;
    window.removeEventListener("keydown", cancel);
    stopCatching();
    stopWatching();
  });
}

function usePersonaCommand(id: CommandId, action: (ids: string[]) => unknown): void {
  useCommand(
    id,
    unlessInDialog(() => action(targetIds())),
  );
}

function ShelvedCommands(): null {
  usePersonaCommand("duplicate", duplicatePersonas);
  usePersonaCommand("merge", (ids) =>
    ids.length > 2 ? toast("Select two personas to merge.", { tone: "info" }) : openMerge(ids),
  );
  usePersonaCommand("favourite", toggleFavourite);
  usePersonaCommand("tag", (ids) => showForTyping({ kind: "tag", ids }));
  usePersonaCommand("folder", (ids) => showForTyping({ kind: "new-folder", ids }));
  usePersonaCommand("combine", (ids) => showDialog({ kind: "combine", ids }));
  usePersonaCommand("trash", trashPersonas);
  return null;
}

function TrashedCommands(): null {
  usePersonaCommand("restore", restorePersonas);
  usePersonaCommand("trash", (ids) => showDialog({ kind: "purge", ids }));
  return null;
}

/** Each command is offered only while there is a persona for it to act on. */
function PersonaCommands(): ReactElement | null {
  const isOpenTrashed = useDraft(({ stored }) => stored?.trashed);
  const place = useShelf(({ openId, selectedIds, scope }) => {
    const isAboutRows = selectedIds.some((id) => id !== openId);
    if (!isAboutRows && !openId) return undefined;
    return (isAboutRows ? scope.kind === "trash" : isOpenTrashed) ? "trash" : "shelf";
  });
  const isInSight = useLayout((layout) => layout.place === "personas");
  if (!place || !isInSight) return null;
  return place === "trash" ? <TrashedCommands /> : <ShelvedCommands />;
}

/** The library's commands and dialogs. */
export function LibraryLayer(): ReactElement {
  const dialog = useShelf((state) => state.dialog);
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
  useCommand(
    "gallery",
    unlessInDialog(async () => showPlace(isInGallery() ? "personas" : "gallery")),
  );
  useCommand("find-duplicates", unlessInDialog(showDuplicates));
  useCommand("backup", backUpLibrary);
  useCommand("restore-backup", restoreLibrary);
  useCommand(
    "palette",
    dialog?.kind === "palette" ? closeDialog : unlessInDialog(() => showForTyping({ kind: "palette" })),
  );
  return (
    <>
      <PersonaCommands />
      {dialog && <ShelfDialogs dialog={dialog} />}
    </>
  );
}
