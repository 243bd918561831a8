import {
  ClipboardCopy,
  Combine,
  Copy,
  FolderInput,
  FolderPlus,
  Merge,
  Share,
  Star,
  StarOff,
  Tag,
  Trash2,
  Undo2,
} from "lucide-react";
import { isSameName } from "../../shared/persona/named.ts";
import { linkMenu } from "../connections/link-menu.ts";
import { openMerge } from "../merge/merge-store.ts";
import { copyText, openExport } from "../transfer/actions.ts";
import type { MenuEntry } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { organise } from "./filing-actions.ts";
import { duplicatePersonas } from "./persona-actions.ts";
import { useRows } from "./shelf-rows.ts";
import { showDialog, useShelf } from "./shelf-store.ts";
import { restorePersonas, trashPersonas } from "./trash-actions.ts";

/** `current` is the folder that the personas are in now, where that is known. */
export function folderMenu(ids: string[], current?: string | null): MenuEntry[] {
  const folders = useShelf.getState().overview?.folders ?? [];
  const moveTo = (folder: string | null): MenuEntry => ({
    label: folder ?? "No folder",
    checked: current === undefined ? undefined : current === folder,
    onSelect: () => attempt(() => organise(ids, { folder })),
  });
  return [
    moveTo(null),
    ...folders.map(({ name }) => moveTo(name)),
    "separator",
    { label: "New folder…", icon: FolderPlus, onSelect: () => showDialog({ kind: "new-folder", ids }) },
  ];
}

export function personaMenu(ids: string[]): MenuEntry[] {
  const { scope, overview } = useShelf.getState();
  const disabled = Boolean(overview?.readOnly);
  if (scope.kind === "trash") {
    return [
      { label: "Restore", icon: Undo2, disabled, onSelect: () => attempt(() => restorePersonas(ids)) },
      {
        label: "Delete for good…",
        icon: Trash2,
        danger: true,
        disabled,
        onSelect: () => showDialog({ kind: "purge", ids }),
      },
    ];
  }
  const rows = useRows.getState().rows.filter(({ id }) => ids.includes(id));
  const only = ids.length === 1 ? rows[0] : undefined;
  const hasNamesake = useRows
    .getState()
    .rows.some((row) => only && row !== only && isSameName(row.name, only.name));
  const favourite = !rows.length || rows.some((row) => !row.favourite);
  return [
    { label: "Export…", icon: Share, onSelect: () => attempt(() => openExport(ids)) },
    ...linkMenu(ids, disabled),
    !!only && { label: "Copy text", icon: ClipboardCopy, onSelect: () => attempt(() => copyText(only.id)) },
    { label: "Duplicate", icon: Copy, disabled, onSelect: () => attempt(() => duplicatePersonas(ids)) },
    ids.length <= 2 && {
      label: ids.length === 2 ? "Merge…" : "Merge with…",
      icon: Merge,
      disabled,
      onSelect: () => openMerge(ids),
    },
    (ids.length > 1 || hasNamesake) && {
      label: only ? "Turn namesakes into variants…" : "Turn into variants…",
      icon: Combine,
      disabled,
      onSelect: () => showDialog({ kind: "combine", ids }),
    },
    "separator",
    {
      label: favourite ? "Add to favourites" : "Remove from favourites",
      icon: favourite ? Star : StarOff,
      disabled,
      onSelect: () => attempt(() => organise(ids, { favourite })),
    },
    { label: "Tags…", icon: Tag, disabled, onSelect: () => showDialog({ kind: "tag", ids }) },
    { label: "Move to", icon: FolderInput, disabled, items: folderMenu(ids, only && (only.folder ?? null)) },
    "separator",
    {
      label: "Move to trash",
      icon: Trash2,
      danger: true,
      disabled,
      onSelect: () => attempt(() => trashPersonas(ids)),
    },
  ];
}
