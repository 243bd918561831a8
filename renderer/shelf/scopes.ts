import { Clock, Folder, Hash, type LucideIcon, Star, Trash2, UsersRound } from "lucide-react";
import type { LibraryOverview, ShelfScope } from "../../shared/library/shelf.ts";
import type { Group } from "./shelf-store.ts";

export const FIXED_SCOPES: ShelfScope[] = [
  { kind: "all" },
  { kind: "favourites" },
  { kind: "recent" },
  { kind: "trash" },
];

export const SCOPE_ICONS: Record<ShelfScope["kind"], LucideIcon> = {
  all: UsersRound,
  favourites: Star,
  recent: Clock,
  trash: Trash2,
  folder: Folder,
  tag: Hash,
};

const LABELS = { all: "All", favourites: "Favourites", recent: "Recent", trash: "Trash" };

export function scopeLabel(scope: ShelfScope): string {
  return "name" in scope ? scope.name : LABELS[scope.kind];
}

export function scopeKey(scope: ShelfScope): string {
  return `${scope.kind} ${scopeLabel(scope)}`;
}

export function groupsOf(overview: LibraryOverview | null): Group[] {
  return [
    ...(overview?.folders ?? []).map(({ name }) => ({ kind: "folder" as const, name })),
    ...(overview?.tags ?? []).map(({ name }) => ({ kind: "tag" as const, name })),
  ];
}
