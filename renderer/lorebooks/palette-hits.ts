import { BookOpen, TextQuote } from "lucide-react";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import type { PaletteAction } from "../palette/palette-actions.ts";
import { useSettledValue } from "../ui/use-settled.ts";
import { unfoldEntry } from "./entry-view.ts";
import { openLorebook } from "./lorebook-store.ts";
import { useLorebookHits } from "./use-lorebooks.ts";

const MOST_LOREBOOKS = 3;
const MOST_ENTRIES = 3;

function openEntry(lorebook: string, entry: string): void {
  openLorebook(lorebook);
  unfoldEntry(entry, "point");
}

/** The lorebooks and entries that the palette finds. */
export function useLoreActions(search: string): PaletteAction[] {
  const settled = useSettledValue(search);
  const hits = useLorebookHits(settled);
  if (!hits || settled !== search) return [];
  return hits.slice(0, MOST_LOREBOOKS).flatMap((hit) => [
    { key: hit.id, label: lorebookName(hit), icon: BookOpen, run: () => openLorebook(hit.id) },
    ...hit.entries.slice(0, MOST_ENTRIES).map(({ id, title }) => ({
      key: `${hit.id} ${id}`,
      label: `${title} · ${lorebookName(hit)}`,
      icon: TextQuote,
      run: () => openEntry(hit.id, id),
    })),
  ]);
}
