import { chunk, sumBy } from "es-toolkit";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { countOf, countOfEntries, formatNumber } from "../../shared/library/wording.ts";
import type { LorebookEntry } from "../../shared/lorebook/entry.ts";
import bar from "../editor/status-bar.module.css";
import { countTokens, TOKENIZER } from "../tokens/token-count.tsx";

const ENTRIES_AT_ONCE = 100;

/** An entry is counted once, and a few at a time, so that the rows in view need not wait for thousands. */
function useTokenTotals(entries: LorebookEntry[] | undefined): { all: number; always: number } | undefined {
  const counts = useRef(new WeakMap<LorebookEntry, number>()).current;
  const [totals, setTotals] = useState<{ all: number; always: number }>();
  useEffect(() => {
    let isLatest = true;
    async function count(on: LorebookEntry[]): Promise<void> {
      for (const some of chunk(
        on.filter((entry) => !counts.has(entry)),
        ENTRIES_AT_ONCE,
      )) {
        await Promise.all(some.map(async (entry) => counts.set(entry, await countTokens(entry.content))));
        if (!isLatest) return;
      }
      const sum = (some: LorebookEntry[]): number => sumBy(some, (entry) => counts.get(entry) ?? 0);
      setTotals({ all: sum(on), always: sum(on.filter(({ constant }) => constant)) });
    }
    if (entries) void count(entries.filter(({ enabled }) => enabled));
    return () => {
      isLatest = false;
    };
  }, [entries, counts]);
  return totals;
}

interface TotalsProps {
  total: number;
  /** How many a search leaves. */
  shown: number | undefined;
  entries: LorebookEntry[] | undefined;
}

export function Totals({ total, shown, entries }: TotalsProps): ReactElement {
  const { all = 0, always = 0 } = useTokenTotals(entries) ?? {};
  return (
    <div className={bar.bar}>
      <div className={bar.totals}>
        <span role="status">
          {shown !== undefined && `${formatNumber(shown)} of `}
          {countOfEntries(total)}
        </span>
        {all > 0 && (
          <span title={`The entries that are on, counted with ${TOKENIZER}`}>
            {countOf(all, "token")}
            {always > 0 && `, ${formatNumber(always)} always sent`}
          </span>
        )}
      </div>
    </div>
  );
}
