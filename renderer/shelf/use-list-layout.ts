import { useVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useEffect, useLayoutEffect, useState } from "react";
import { attempt } from "../ui/toast.ts";
import type { ListShape } from "./list-keys.ts";
import { CARD_ASPECT } from "./row-portrait.tsx";
import { isInView, setScreenful, shelfIds, showRows, useRows } from "./shelf-rows.ts";
import { useShelf } from "./shelf-store.ts";

const GUTTER = 8;
const TOP_MARGIN = 6;
const GAP = 2;
const OVERSCAN = 2;
const ROW_HEIGHT = 54;
const CARD_PADDING = 6;
const CARD_CAPTION = 44;
const LEAST_COLUMNS = 2;
const LEAST_CARD_WIDTH = 176;

interface ListLayout extends ListShape {
  height: number;
  /** The rows to draw: from `first` up to and including `last`. */
  first: number;
  last: number;
  boxOf(index: number): { top: number; left: number; width: number; height: number };
}

/** The width beside the scroll bar, whose own room is the right-hand margin where it takes any. */
function useInnerWidth(scroller: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setWidth(Math.min(element.clientWidth, element.offsetWidth - GUTTER)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [scroller]);
  return width;
}

/** Lays out the rows in view, fetches them, and keeps the cursor among them. */
export function useListLayout(scroller: RefObject<HTMLElement | null>, isGrid: boolean): ListLayout {
  const total = useRows((state) => state.total);
  const room = useInnerWidth(scroller) - GUTTER;
  const columns = isGrid ? Math.max(LEAST_COLUMNS, Math.floor(room / LEAST_CARD_WIDTH)) : 1;
  const width = Math.floor(room / columns);
  const lineHeight = isGrid
    ? Math.round((width - 2 * CARD_PADDING) / CARD_ASPECT) + 2 * CARD_PADDING + CARD_CAPTION
    : ROW_HEIGHT;
  const virtualizer = useVirtualizer({
    count: Math.ceil(total / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => lineHeight,
    overscan: OVERSCAN,
    paddingStart: TOP_MARGIN,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualizer keeps its sizes until told
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, lineHeight]);

  const height = virtualizer.scrollRect?.height ?? 0;
  useEffect(
    () => setScreenful((Math.ceil(height / lineHeight) + OVERSCAN) * columns),
    [height, lineHeight, columns],
  );

  const lines = virtualizer.getVirtualItems();
  const first = (lines[0]?.index ?? 0) * columns;
  const last = Math.min(total, ((lines.at(-1)?.index ?? -1) + 1) * columns) - 1;
  const offset = useRows((state) => state.offset);
  // biome-ignore lint/correctness/useExhaustiveDependencies: rows from elsewhere can arrive under a view that stood still
  useEffect(() => {
    if (last >= first) showRows(first, last);
  }, [first, last, offset]);

  useEffect(() => {
    const showCursor = (): Promise<void> =>
      attempt(async () => {
        const { cursorId } = useShelf.getState();
        const index = cursorId ? (await shelfIds()).indexOf(cursorId) : -1;
        if (index >= 0) virtualizer.scrollToIndex(Math.floor(index / columns));
      });
    let isOwed = false;
    void showCursor();
    const stopShelf = useShelf.subscribe((now, before) => {
      if (now.cursorId === before.cursorId) return;
      isOwed = !!now.cursorId && !isInView(useRows.getState(), now.cursorId);
      void showCursor();
    });
    const stopRows = useRows.subscribe((now, before) => {
      const { cursorId } = useShelf.getState();
      const isNewQuestion = JSON.stringify(now.query) !== JSON.stringify(before.query);
      if (isNewQuestion) scroller.current?.scrollTo(0, 0);
      // Typing a name moves its row; the view goes with it.
      const hasLeft = !isNewQuestion && cursorId && isInView(before, cursorId) && !isInView(now, cursorId);
      const hasEndedSearch = before.query?.search && !now.query?.search;
      if (hasLeft || hasEndedSearch || isOwed) void showCursor();
      isOwed = false;
    });
    return () => {
      stopShelf();
      stopRows();
    };
  }, [virtualizer, scroller, columns]);

  return {
    columns,
    lines: Math.max(1, Math.floor(height / lineHeight)),
    height: virtualizer.getTotalSize(),
    first,
    last,
    boxOf: (index) => ({
      top: TOP_MARGIN + Math.floor(index / columns) * lineHeight,
      left: GUTTER + (index % columns) * width,
      width: width - GAP,
      height: lineHeight - GAP,
    }),
  };
}
