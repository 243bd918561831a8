import { isEqual } from "es-toolkit";
import { Layers, Star } from "lucide-react";
import { type MouseEvent, memo, type ReactElement, useRef } from "react";
import type { ShelfRow } from "../../shared/library/shelf.ts";
import { countOf, displayName } from "../../shared/library/wording.ts";
import { AppMarks } from "../connections/app-marks.tsx";
import { readAhead } from "../editor/draft-store.ts";
import { dragOut } from "../transfer/actions.ts";
import { classNames } from "../ui/class-names.ts";
import { attempt } from "../ui/toast.ts";
import styles from "./persona-list.module.css";
import { RowPortrait } from "./row-portrait.tsx";
import { type Gesture, pick } from "./selection.ts";
import { useShelf } from "./shelf-store.ts";

interface PersonaRowProps {
  row: ShelfRow;
  index: number;
  total: number;
  isCard: boolean;
  /** In pixels from the list's corner. */
  box: { top: number; left: number; width: number; height: number };
}

export const rowElementId = (id: string): string => `shelf-${id}`;

function gestureOf(event: MouseEvent): Gesture {
  if (event.shiftKey) return "extend";
  return event.ctrlKey || event.metaKey ? "toggle" : "open";
}

function Row({ row, index, total, isCard, box }: PersonaRowProps): ReactElement {
  const { id, name, blurb: subtitle = row.subtitle, variants, excerpt, distinction, favourite, apps } = row;
  const isSelected = useShelf(({ selectedIds }) => selectedIds.includes(id));
  const isOpen = useShelf(({ openId }) => openId === id);
  const hasCursor = useShelf(({ cursorId }) => cursorId === id);
  // The shelf can move between press and release, and this place then holds another persona.
  const pressedId = useRef(id);
  const mark = distinction && <bdi className={styles.distinction}>{distinction}</bdi>;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and the keys
    <div
      id={rowElementId(id)}
      role="option"
      aria-selected={isSelected}
      aria-posinset={index + 1}
      aria-setsize={total}
      data-id={id}
      className={classNames(
        styles.row,
        isCard && styles.card,
        isOpen && styles.open,
        hasCursor && styles.cursor,
      )}
      style={box}
      draggable
      onPointerDown={(event) => {
        pressedId.current = id;
        if (event.button === 0 && gestureOf(event) === "open") readAhead(id);
      }}
      onClick={(event) => attempt(() => pick(event.detail ? pressedId.current : id, gestureOf(event)))}
      onDragStart={(event) => {
        event.preventDefault();
        void attempt(() => dragOut(pressedId.current));
      }}
    >
      <RowPortrait persona={row} width={isCard ? undefined : 38} />
      <span className={styles.words}>
        <span className={styles.heading}>
          <span dir="auto" title={name} className={classNames(styles.name, !name.trim() && styles.unnamed)}>
            {displayName(name)}
          </span>
          {favourite && <Star size={12} className={styles.star} role="img" aria-label="Favourite" />}
        </span>
        {(mark || excerpt || subtitle || apps) && (
          <span className={styles.detail}>
            {mark}
            <span dir="auto" className={styles.subtitle}>
              {excerpt ? (
                <>
                  {excerpt.before}
                  <mark>{excerpt.match}</mark>
                  {excerpt.after}
                </>
              ) : (
                subtitle
              )}
            </span>
            {apps && <AppMarks apps={apps} />}
          </span>
        )}
      </span>
      {isCard && variants && (
        <span className={styles.variants} title={variants.join(", ")}>
          <Layers size={11} aria-hidden />
          {countOf(variants.length, "variant")}
        </span>
      )}
    </div>
  );
}

/** Rows arrive as fresh objects after every save, though most have not changed. */
export const PersonaRow = memo(Row, isEqual);
