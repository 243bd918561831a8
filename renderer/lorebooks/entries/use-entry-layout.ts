import { defaultRangeExtractor, useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { union } from "es-toolkit";
import { type RefCallback, type RefObject, useCallback, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";

export const ROW_HEIGHT = 54;
const GAP = 6;
const END_MARGIN = 48;

interface EntryLayout {
  rows: VirtualItem[];
  height: number;
  /** For the unfolded entry, whose height is the only one that varies. */
  measureOpen: RefCallback<HTMLElement>;
}

interface Rows {
  count: number;
  /** The index of the unfolded entry, or -1. */
  open: number;
  /** Drawn wherever the list is scrolled to, as they hold the focus or are about to. */
  kept: number[];
}

export function useEntryLayout(
  scroller: RefObject<HTMLElement | null>,
  { count, open, kept }: Rows,
): EntryLayout {
  const [openHeight, setOpenHeight] = useState(ROW_HEIGHT);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (index === open ? openHeight + GAP : ROW_HEIGHT),
    rangeExtractor: (range) =>
      union(
        defaultRangeExtractor(range),
        [open, ...kept].filter((index) => index >= 0),
      ).sort((a, b) => a - b),
    overscan: 3,
    paddingStart: GAP,
    paddingEnd: END_MARGIN,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualizer keeps its sizes until told
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, open, openHeight]);
  const measureOpen = useCallback((element: HTMLElement) => {
    setOpenHeight(element.offsetHeight);
    const observer = new ResizeObserver(() => flushSync(() => setOpenHeight(element.offsetHeight)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { rows: virtualizer.getVirtualItems(), height: virtualizer.getTotalSize(), measureOpen };
}
