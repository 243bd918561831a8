/** How the open lorebook's entries are being looked at. None of it is saved. */
import { isEqual } from "es-toolkit";
import { create } from "zustand";
import type { LorebookEntry } from "../../shared/lorebook/entry.ts";
import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";

interface EntryView {
  search: string;
  showsOnlyHinted: boolean;
  /** The entry that is unfolded. */
  openId: string | undefined;
  /** The row that the Tab key stops at, and where a range of ticks starts. */
  cursorId: string | undefined;
  tickedIds: ReadonlySet<string>;
  /** What the list has yet to bring into view, and what it is to do there. */
  wanted: { id: string; action: "show" | "point" | "focus" | "write" } | undefined;
}

const FRESH: EntryView = {
  search: "",
  showsOnlyHinted: false,
  openId: undefined,
  cursorId: undefined,
  tickedIds: new Set(),
  wanted: undefined,
};

export const useEntryView = create(() => ({ ...FRESH, showsSettings: false }));

export function resetEntryView(): void {
  useEntryView.setState(FRESH);
}

/** The ticks go, so that no action reaches entries that are out of sight. */
export function filterEntries(filter: Partial<Pick<EntryView, "search" | "showsOnlyHinted">>): void {
  useEntryView.setState({ ...filter, tickedIds: new Set(), openId: undefined, wanted: undefined });
}

export function goToEntry(id: string, action: NonNullable<EntryView["wanted"]>["action"]): void {
  useEntryView.setState({ cursorId: id, wanted: { id, action } });
}

export function unfoldEntry(id: string, action: "show" | "point" | "write" = "show"): void {
  useEntryView.setState({ openId: id });
  goToEntry(id, action);
}

function settingsOf({ title, keys, content, enabled, constant, ...settings }: LorebookEntry): object {
  return settings;
}

/** Shows the first entry that an undo or a redo changed, added or moved. */
export function showEntryChange(before: LorebookDraft, after: LorebookDraft): void {
  const old = new Map(before.entries.map((entry) => [entry.id, entry]));
  const changed = after.entries.filter((entry) => !isEqual(entry, old.get(entry.id)));
  const first = changed[0] ?? after.entries.find(({ id }, at) => id !== before.entries[at]?.id);
  if (!first) return;
  const was = changed.length === 1 && old.get(first.id);
  if (was && !isEqual(settingsOf(was), settingsOf(first))) useEntryView.setState({ showsSettings: true });
  if (useEntryView.getState().openId === first.id) goToEntry(first.id, "show");
  else if (was && was.enabled === first.enabled) unfoldEntry(first.id, "point");
  else goToEntry(first.id, "point");
}
