import { Copy, Share, Trash2, Undo2 } from "lucide-react";
import type { LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import type { MenuEntry } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import {
  askToPurge,
  duplicateLorebook,
  exportLorebook,
  restoreLorebook,
  trashLorebook,
} from "./lorebook-actions.ts";

export function lorebookMenu(lorebook: LorebookSummary, isTrashed: boolean): MenuEntry[] {
  const { id } = lorebook;
  if (isTrashed)
    return [
      { label: "Restore", icon: Undo2, onSelect: () => attempt(() => restoreLorebook(id)) },
      { label: "Delete for good…", icon: Trash2, danger: true, onSelect: () => askToPurge([lorebook]) },
    ];
  return [
    { label: "Duplicate", icon: Copy, onSelect: () => attempt(() => duplicateLorebook(id)) },
    { label: "Export…", icon: Share, onSelect: () => exportLorebook(lorebook) },
    "separator",
    { label: "Move to trash", icon: Trash2, danger: true, onSelect: () => attempt(() => trashLorebook(id)) },
  ];
}
