import { clamp, isEqual } from "es-toolkit";
import {
  type KeyboardEvent,
  type ReactElement,
  type SyntheticEvent,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { type LorebookEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { SortableRow, Sorting } from "../../editor/fields/sortable-list.tsx";
import { distanceOf } from "../../shelf/list-keys.ts";
import { pointAt } from "../../ui/point-at.ts";
import { goToEntry, useEntryView } from "../entry-view.ts";
import styles from "./entries.module.css";
import { editList, removeEntries } from "./entry-actions.ts";
import { EntryRow } from "./entry-row.tsx";
import { ROW_HEIGHT, useEntryLayout } from "./use-entry-layout.ts";

interface EntryListProps {
  entries: LorebookEntry[];
  hints: ReadonlyMap<string, string>;
  isLoaded: boolean;
  isReadOnly: boolean;
  /** With some entries out of sight, the order cannot be changed. */
  isFiltered: boolean;
}

/** The same array for as long as the order is the same, so that typing lays nothing out again. */
function useIds(entries: LorebookEntry[]): string[] {
  const last = useRef<string[]>([]);
  const ids = entries.map(({ id }) => id);
  if (!isEqual(ids, last.current)) last.current = ids;
  return last.current;
}

function tick(ids: string[], id: string, from: string | undefined): void {
  const tickedIds = new Set(useEntryView.getState().tickedIds);
  const ends = [ids.indexOf(id), ids.indexOf(from ?? "")].filter((at) => at >= 0);
  if (ends.length > 1)
    for (const between of ids.slice(Math.min(...ends), Math.max(...ends) + 1)) tickedIds.add(between);
  else if (!tickedIds.delete(id)) tickedIds.add(id);
  useEntryView.setState({ tickedIds });
}

function reorder(ids: string[]): void {
  editList((entries) => {
    const ranks = new Map(ids.map((id, at) => [id, at]));
    return entries.toSorted((one, other) => (ranks.get(one.id) ?? 0) - (ranks.get(other.id) ?? 0));
  });
}

function noteCursor({ target }: SyntheticEvent): void {
  const id = (target as Element).closest("li")?.querySelector<HTMLElement>("[data-entry]")?.dataset.entry;
  if (id && id !== useEntryView.getState().cursorId) useEntryView.setState({ cursorId: id });
}

/** Escape in a field folds its entry, unless a list of suggestions, a menu or an input method has a use for it. */
function foldOnEscape({ key, target, defaultPrevented, nativeEvent }: KeyboardEvent): void {
  if (key !== "Escape" || defaultPrevented || nativeEvent.isComposing) return;
  const row = (target as Element).closest("[data-open=true]")?.querySelector<HTMLElement>("[data-summary]");
  if (!row || row === target) return;
  // The focus goes first, so that a key that is still being typed is kept.
  row.focus();
  useEntryView.setState({ openId: undefined });
}

/** Draws only the entries in view. One row is in the Tab order, and the arrow keys move among them. */
export function EntryList({
  entries,
  hints,
  isLoaded,
  isReadOnly,
  isFiltered,
}: EntryListProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const { openId, cursorId, tickedIds, wanted, search, showsOnlyHinted } = useEntryView();
  const ids = useIds(entries);
  const open = isLoaded ? ids.indexOf(openId ?? "") : -1;
  const cursor = ids.length ? Math.max(0, ids.indexOf(cursorId ?? "")) : -1;
  const { rows, height, measureOpen } = useEntryLayout(scroller, { count: ids.length, open, kept: [cursor] });

  const lastTicked = useRef<string>(undefined);
  const onTick = useCallback(
    (id: string, isRange: boolean) => {
      tick(ids, id, isRange ? lastTicked.current : undefined);
      lastTicked.current = id;
    },
    [ids],
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: new results start at the top
  useEffect(() => void scroller.current?.scrollTo(0, 0), [search, showsOnlyHinted]);
  useLayoutEffect(() => {
    const row =
      wanted &&
      isLoaded &&
      scroller.current?.querySelector<HTMLElement>(`[data-entry="${CSS.escape(wanted.id)}"]`);
    if (!row) return;
    useEntryView.setState({ wanted: undefined });
    const target = { focus: "[data-summary]", write: "[aria-label=Title]", show: "", point: "" }[
      wanted.action
    ];
    if (target) row.querySelector<HTMLElement>(target)?.focus({ preventScroll: true });
    // By then the rows have moved to make room for one that was unfolded.
    requestAnimationFrame(() => {
      const isTall = row.offsetHeight > (scroller.current?.clientHeight ?? 0);
      if (wanted.action === "point") pointAt(row);
      if (wanted.action !== "point" || isTall) row.scrollIntoView({ block: "nearest" });
    });
  });

  function onKeyDown(event: KeyboardEvent): void {
    foldOnEscape(event);
    const entry = entries[cursor];
    if (!entry || event.altKey || !(event.target as Element).matches("[data-summary], [aria-label^=Select]"))
      return;
    const lines = Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT);
    const distance = distanceOf(event.key, { columns: 1, lines });
    if (distance) {
      const next = ids[clamp(cursor + distance, 0, ids.length - 1)] ?? entry.id;
      if (event.shiftKey && !isReadOnly) tick(ids, next, entry.id);
      goToEntry(next, "focus");
    } else if (event.key === "Escape") useEntryView.setState({ tickedIds: new Set(), openId: undefined });
    else if (isReadOnly) return;
    else if (event.key.toLowerCase() === "a" && (event.ctrlKey || event.metaKey))
      useEntryView.setState({ tickedIds: new Set(ids) });
    // A held key must not empty the lorebook.
    else if (event.key === "Delete" && !event.repeat)
      removeEntries(tickedIds.has(entry.id) ? entries.filter(({ id }) => tickedIds.has(id)) : [entry]);
    else return;
    event.preventDefault();
  }

  return (
    <div ref={scroller} className={styles.scroller} data-page>
      {isLoaded && !ids.length && <p className={styles.nothing}>No entry matches.</p>}
      <Sorting
        items={ids}
        labelOf={(id) => titleOf(entries[ids.indexOf(id)] as LorebookEntry)}
        onChange={reorder}
      >
        <ol
          aria-label="Entries"
          className={styles.list}
          style={{ height }}
          data-ticking={tickedIds.size > 0}
          onKeyDown={onKeyDown}
          onFocus={noteCursor}
        >
          {rows.map(({ index, start }) => {
            const entry = entries[index];
            const isTabStop = index === cursor || index === open;
            return (
              entry && (
                <SortableRow
                  key={entry.id}
                  id={entry.id}
                  label={titleOf(entry)}
                  fixed={isFiltered || isReadOnly}
                  place={{
                    index,
                    total: ids.length,
                    isTabStop,
                    style: { position: "absolute", top: start, insetInline: 0 },
                  }}
                >
                  <EntryRow
                    ref={index === open ? measureOpen : undefined}
                    hint={hints.get(entry.id)}
                    isOpen={index === open}
                    isTicked={tickedIds.has(entry.id)}
                    {...{ entry, isTabStop, isLoaded, isReadOnly, onTick }}
                  />
                </SortableRow>
              )
            );
          })}
        </ol>
      </Sorting>
    </div>
  );
}
