import { clamp } from "es-toolkit";
import { BookOpen } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useEffect, useRef } from "react";
import type { ListedLorebook } from "../../shared/ipc/lorebooks.ts";
import { countOf, countOfEntries } from "../../shared/library/wording.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { distanceOf } from "../shelf/list-keys.ts";
import rows from "../shelf/persona-list.module.css";
import { LIST_ID } from "../shelf/persona-list.tsx";
import { classNames } from "../ui/class-names.ts";
import { ContextMenu } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { filterEntries } from "./entry-view.ts";
import { askToPurge, trashLorebook } from "./lorebook-actions.ts";
import { lorebookMenu } from "./lorebook-menu.ts";
import { browseTo, useLorebookPlace } from "./lorebook-store.ts";
import styles from "./lorebooks.module.css";

const ROWS_A_PAGE = 8;

export interface LorebookRow extends ListedLorebook {
  /** How many entries the search finds. */
  matches?: number;
}

/** One that was found by its entries opens on those. */
export function openRow(row: LorebookRow): void {
  void attempt(() => browseTo(row));
  if (row.matches) filterEntries({ search: useLorebookPlace.getState().search });
}

function detailOf({ matches, entryCount, usedBy }: LorebookRow): string {
  if (matches) return `Found in ${countOfEntries(matches)}`;
  return [countOfEntries(entryCount), ...(usedBy.length ? [countOf(usedBy.length)] : [])].join(" · ");
}

export function LorebookList({
  lorebooks,
  isTrash,
}: {
  lorebooks: LorebookRow[];
  isTrash: boolean;
}): ReactElement {
  const openId = useLorebookPlace((place) => place.openId);
  const at = lorebooks.findIndex(({ id }) => id === openId);
  const aimedAt = useRef<LorebookRow>(undefined);
  useEffect(() => {
    if (at >= 0) document.getElementById(`lorebook-${openId}`)?.scrollIntoView({ block: "nearest" });
  }, [at, openId]);

  function onKeyDown(event: KeyboardEvent): void {
    const distance = distanceOf(event.key, { columns: 1, lines: ROWS_A_PAGE });
    const row = lorebooks[distance ? clamp(at + distance, 0, lorebooks.length - 1) : at];
    if (!row) return;
    if (distance) openRow(row);
    else if (!["Delete", "Backspace"].includes(event.key) || event.repeat) return;
    else if (isTrash) askToPurge([row]);
    else void attempt(() => trashLorebook(row.id));
    event.preventDefault();
  }

  return (
    <ContextMenu items={() => (aimedAt.current ? lorebookMenu(aimedAt.current, isTrash) : [])}>
      <div
        id={LIST_ID}
        role="listbox"
        aria-label="Lorebooks"
        aria-activedescendant={at < 0 ? undefined : `lorebook-${openId}`}
        tabIndex={lorebooks.length ? 0 : -1}
        className={classNames(rows.list, styles.shelf)}
        onKeyDown={onKeyDown}
        onContextMenu={(event) => {
          const id = (event.target as Element).closest<HTMLElement>("[data-id]")?.dataset.id ?? openId;
          aimedAt.current = lorebooks.find((row) => row.id === id);
          if (!aimedAt.current) event.preventDefault();
        }}
      >
        {lorebooks.map((row) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and the keys
          <div
            key={row.id}
            id={`lorebook-${row.id}`}
            role="option"
            aria-selected={row.id === openId}
            data-id={row.id}
            className={classNames(rows.row, row.id === openId && rows.cursor)}
            onClick={() => openRow(row)}
          >
            <BookOpen size={17} aria-hidden />
            <span className={rows.words}>
              <span className={rows.heading}>
                <span
                  dir="auto"
                  title={row.name}
                  className={classNames(rows.name, !row.name.trim() && rows.unnamed)}
                >
                  {lorebookName(row)}
                </span>
              </span>
              <span className={rows.detail}>{detailOf(row)}</span>
            </span>
          </div>
        ))}
      </div>
    </ContextMenu>
  );
}
