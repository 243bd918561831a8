import { debounce } from "es-toolkit";
import { create } from "zustand";
import type { ShelfPage, ShelfQuery } from "../../shared/library/shelf.ts";
import { invoke } from "../bridge.ts";
import { afterPaint } from "../ui/after-paint.ts";
import { attempt } from "../ui/toast.ts";
import { isInGallery, useShelf } from "./shelf-store.ts";

/** Rows fetched on either side of those in view, so that ordinary scrolling shows no gaps. */
const MARGIN = 12;
const PAUSE_MS = 400;

interface ShelfRows extends ShelfPage {
  /** The question that these rows answer; null until the first answer. */
  query: ShelfQuery | null;
}

/** The stretch of the shelf around the view. Main holds the rest, however large the library. */
export const useRows = create<ShelfRows>(() => ({ query: null, total: 0, offset: 0, rows: [] }));

/** How many rows the list draws when it stands at its top. */
let screenful = 17;
let view = { first: 0, last: screenful - 1 };
/** The first answer to a new question has only the rows in view, as each may cost main a file. */
let margin = MARGIN;
let isStale = false;
let isLoading = false;
let ids: Promise<string[]> | undefined;

function currentQuery(): ShelfQuery {
  const { search, scope, sort, filter } = useShelf.getState();
  return { search, scope, sort, ...(isInGallery() && { filter }) };
}

/** Every id on the shelf as it is now filtered, in order. */
export function currentIds(): Promise<string[]> {
  return invoke("shelf.ids", currentQuery());
}

/** The same, as of the last change that main has announced. */
export function shelfIds(): Promise<string[]> {
  ids ??= currentIds();
  return ids;
}

/** One request at a time: whatever is asked for meanwhile becomes a single next one. */
async function load(): Promise<void> {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  while (isStale) {
    isStale = false;
    const query = currentQuery();
    const offset = Math.max(0, view.first - margin);
    const limit = view.last + margin + 1 - offset;
    const page = await attempt(() => invoke("shelf.page", { query, offset, limit }));
    if (page) useRows.setState({ ...page, query });
  }
  isLoading = false;
}

export function reloadRows(): void {
  ids = undefined;
  void load();
}

/** A window full of portraits is not redrawn at each letter of a burst: only at its first, and at its end. */
const loadAroundBurst = debounce(() => afterPaint(load), 150, { edges: ["leading", "trailing"] });

const widenAtPause = debounce(() => {
  margin = MARGIN;
  void load();
}, PAUSE_MS);

/** A new question starts again at the top. */
export function restartRows(): void {
  view = { first: 0, last: screenful - 1 };
  ids = undefined;
  margin = 0;
  widenAtPause();
  if (isInGallery()) loadAroundBurst();
  // The typed letter is painted first: results that came during its frame would hold it up.
  else afterPaint(load);
}

export function setScreenful(rows: number): void {
  screenful = rows;
}

export function showRows(first: number, last: number): void {
  view = { first, last };
  const { offset, rows } = useRows.getState();
  // A request under way is for another view, and its answer will replace these rows.
  if (isLoading || first < offset || last >= offset + rows.length) void load();
}

export function isInView({ offset, rows }: ShelfPage, id: string): boolean {
  return rows.some(
    (row, index) => row.id === id && offset + index >= view.first && offset + index <= view.last,
  );
}
