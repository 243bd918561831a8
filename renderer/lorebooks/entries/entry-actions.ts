import { ArrowDownToLine, ArrowUpToLine, Copy, Trash2 } from "lucide-react";
import { countOfEntries } from "../../../shared/library/wording.ts";
import { type LorebookEntry, newEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { movedToEnd, withChange, withCopies } from "../../../shared/lorebook/entry-edits.ts";
import { leaveField } from "../../editor/field-focus.ts";
import { offerToUndoEdit } from "../../editor/offer-undo.ts";
import type { MenuEntry } from "../../ui/menu.tsx";
import { goToEntry, unfoldEntry, useEntryView } from "../entry-view.ts";
import { editLorebook, useLorebook } from "../lorebook-store.ts";

const idsOf = (entries: LorebookEntry[]): Set<string> => new Set(entries.map(({ id }) => id));

export function editList(change: (entries: LorebookEntry[]) => LorebookEntry[], group?: string): void {
  editLorebook((draft) => ({ ...draft, entries: change(draft.entries) }), group);
}

export function editEntry(id: string, change: Partial<LorebookEntry>, group?: string): void {
  editList(
    (entries) => entries.map((entry) => (entry.id === id ? withChange(entry, change) : entry)),
    group && `${id} ${group}`,
  );
}

export function editEach(
  chosen: LorebookEntry[],
  change: (entry: LorebookEntry) => Partial<LorebookEntry>,
): void {
  const ids = idsOf(chosen);
  editList((entries) =>
    entries.map((entry) => (ids.has(entry.id) ? withChange(entry, change(entry)) : entry)),
  );
}

/** At the end. The caret goes to its title. */
export function addEntry(): void {
  const entry = newEntry();
  leaveField();
  editList((entries) => [...entries, entry]);
  if (useLorebook.getState().draft?.entries.at(-1) === entry) unfoldEntry(entry.id, "write");
}

export function removeEntries(chosen: LorebookEntry[]): void {
  const [ids, before] = [idsOf(chosen), useLorebook.getState().draft];
  editList((entries) => entries.filter(({ id }) => !ids.has(id)));
  if (!before || !chosen[0] || before === useLorebook.getState().draft) return;
  offerToUndoEdit(
    `Removed ${chosen.length > 1 ? countOfEntries(chosen.length) : `“${titleOf(chosen[0])}”`}.`,
  );
  const { search, showsOnlyHinted, tickedIds } = useEntryView.getState();
  useEntryView.setState({ tickedIds: new Set([...tickedIds].filter((id) => !ids.has(id))) });
  const stays = ({ id }: LorebookEntry): boolean => !ids.has(id);
  const at = before.entries.findIndex((entry) => !stays(entry));
  const next = before.entries.slice(at).find(stays) ?? before.entries.findLast(stays);
  if (next && !search && !showsOnlyHinted) goToEntry(next.id, "focus");
}

/** For one entry, or for all that are ticked. */
export function entryMenu(chosen: LorebookEntry[]): MenuEntry[] {
  const ids = idsOf(chosen);
  const move = (end: "top" | "bottom") => (): void => {
    editList((entries) => movedToEnd(entries, ids, end));
    if (chosen[0]) goToEntry(chosen[0].id, "point");
  };
  return [
    { label: "Duplicate", icon: Copy, onSelect: () => editList((entries) => withCopies(entries, ids)) },
    { label: "Move to the top", icon: ArrowUpToLine, onSelect: move("top") },
    { label: "Move to the bottom", icon: ArrowDownToLine, onSelect: move("bottom") },
    "separator",
    { label: "Remove", icon: Trash2, danger: true, onSelect: () => removeEntries(chosen) },
  ];
}
