import { CopyCheck, EyeOff, LayoutGrid, List, SlidersHorizontal } from "lucide-react";
import type { ReactElement } from "react";
import type { Sort } from "../../shared/library/shelf.ts";
import { showDuplicates } from "../merge/merge-store.ts";
import { IconButton } from "../ui/button.tsx";
import { Menu, type MenuEntry } from "../ui/menu.tsx";
import { isInGallery, setPreferences, useShelf } from "./shelf-store.ts";

const SORT_LABELS: [Sort, string][] = [
  ["name", "Sort by name"],
  ["edited", "Sort by last edited"],
  ["added", "Sort by date added"],
];

function entries(): MenuEntry[] {
  const { view, sort, blurMature } = useShelf.getState();
  const views: MenuEntry[] = [
    { label: "List", icon: List, checked: view === "list", onSelect: () => setPreferences({ view: "list" }) },
    {
      label: "Grid",
      icon: LayoutGrid,
      checked: view === "grid",
      onSelect: () => setPreferences({ view: "grid" }),
    },
    "separator",
  ];
  return [
    ...(isInGallery() ? [] : views),
    ...SORT_LABELS.map(([value, label]) => ({
      label,
      checked: sort === value,
      onSelect: () => setPreferences({ sort: value }),
    })),
    "separator",
    {
      label: "Blur mature portraits",
      icon: EyeOff,
      checked: blurMature,
      onSelect: () => setPreferences({ blurMature: !blurMature }),
    },
    "separator",
    { label: "Find duplicates…", icon: CopyCheck, onSelect: showDuplicates },
  ];
}

export function ViewMenu(): ReactElement {
  return <Menu trigger={<IconButton icon={SlidersHorizontal} label="View options" />} items={entries} />;
}
