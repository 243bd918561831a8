import { type MouseEvent, type ReactElement, useRef } from "react";
import { ContextMenu } from "../ui/menu.tsx";
import { onListKey } from "./list-keys.ts";
import { NothingHere } from "./nothing-here.tsx";
import styles from "./persona-list.module.css";
import { personaMenu } from "./persona-menu.ts";
import { PersonaRow, rowElementId } from "./persona-row.tsx";
import { useRows } from "./shelf-rows.ts";
import { useShelf } from "./shelf-store.ts";
import { useListLayout } from "./use-list-layout.ts";

export const LIST_ID = "persona-list";

/** A right-click outside the selection acts on that row alone. */
function aimMenu(event: MouseEvent): void {
  const id = (event.target as Element).closest<HTMLElement>("[data-id]")?.dataset.id;
  if (id && !useShelf.getState().selectedIds.includes(id))
    useShelf.setState({ selectedIds: [id], cursorId: id, anchorId: id });
  if (!useShelf.getState().selectedIds.length) event.preventDefault();
}

export function PersonaList({ isGallery = false }): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const { query, total, offset, rows } = useRows();
  const isGrid = useShelf(({ view }) => view === "grid") || isGallery;
  const cursorId = useShelf((state) => state.cursorId);
  const layout = useListLayout(scroller, isGrid);
  const start = Math.max(layout.first, offset);
  const drawn = rows.slice(start - offset, Math.max(0, layout.last + 1 - offset));

  return (
    <div className={styles.frame}>
      <ContextMenu items={() => personaMenu(useShelf.getState().selectedIds)}>
        <div
          ref={scroller}
          id={LIST_ID}
          role="listbox"
          aria-label="Personas"
          aria-multiselectable
          aria-busy={!query}
          aria-activedescendant={
            cursorId && drawn.some(({ id }) => id === cursorId) ? rowElementId(cursorId) : undefined
          }
          tabIndex={total ? 0 : -1}
          className={styles.list}
          data-search={query?.search}
          data-gallery={isGallery || undefined}
          onKeyDown={(event) => onListKey(event, layout)}
          onContextMenu={aimMenu}
        >
          <div className={styles.canvas} style={{ height: layout.height }}>
            {drawn.map((row, at) => (
              <PersonaRow
                // By place, so that new results fill the rows that are there.
                key={String(start + at)}
                row={row}
                index={start + at}
                total={total}
                isCard={isGrid}
                box={layout.boxOf(start + at)}
              />
            ))}
          </div>
        </div>
      </ContextMenu>
      {query && !total && <NothingHere query={query} />}
    </div>
  );
}
