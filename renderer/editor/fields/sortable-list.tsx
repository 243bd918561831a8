import { closestCorners, DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { GripVertical } from "lucide-react";
import { type KeyboardEvent, type ReactElement, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import styles from "./sortable-list.module.css";

const POINTER = { activationConstraint: { distance: 4 } };
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

interface RowProps {
  id: string;
  label: string;
  fixed?: boolean;
  onStep: (step: number) => void;
  children: ReactNode;
}

function Row({ id, label, fixed, onStep, children }: RowProps): ReactElement {
  const { setNodeRef, listeners, transform, transition, isDragging } = useSortable({ id });

  function onKeyDown(event: KeyboardEvent<HTMLButtonElement>): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const handle = event.currentTarget;
    flushSync(() => onStep(step));
    handle.scrollIntoView({ block: "nearest" });
  }

  return (
    <li
      ref={setNodeRef}
      className={styles.row}
      data-dragging={isDragging}
      style={{
        translate: transform ? `0 ${transform.y}px` : undefined,
        transition: transition?.replace("transform", "translate"),
      }}
    >
      {!fixed && (
        <button
          type="button"
          className={styles.handle}
          aria-label={`Move ${label}`}
          title="Drag, or press the up and down arrows"
          {...listeners}
          onKeyDown={onKeyDown}
        >
          <GripVertical size={15} aria-hidden />
        </button>
      )}
      {children}
    </li>
  );
}

interface SortableListProps<Item extends string> {
  items: Item[];
  labelOf: (item: Item) => string;
  /** Shows the order without offering to change it. */
  fixed?: boolean;
  onChange: (items: Item[]) => void;
  children: (item: Item) => ReactNode;
}

/** Reordered by dragging a row's handle, or with the arrow keys on it. */
export function SortableList<Item extends string>({
  items,
  labelOf,
  fixed,
  onChange,
  children,
}: SortableListProps<Item>): ReactElement {
  const [announcement, setAnnouncement] = useState("");
  const sensors = useSensors(useSensor(PointerSensor, POINTER));

  function move(item: Item, to: number): void {
    if (to < 0 || to >= items.length || items[to] === item) return;
    onChange(arrayMove(items, items.indexOf(item), to));
    setAnnouncement(`${labelOf(item)} is now number ${to + 1} of ${items.length}`);
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCorners}
      onDragEnd={({ active, over }) => move(active.id as Item, items.indexOf(over?.id as Item))}
    >
      <SortableContext items={items} strategy={verticalListSortingStrategy}>
        <ol className={styles.list}>
          {items.map((item, index) => (
            <Row
              key={item}
              id={item}
              label={labelOf(item)}
              fixed={fixed}
              onStep={(step) => move(item, index + step)}
            >
              {children(item)}
            </Row>
          ))}
        </ol>
      </SortableContext>
      <span className="visually-hidden" aria-live="polite">
        {announcement}
      </span>
    </DndContext>
  );
}
