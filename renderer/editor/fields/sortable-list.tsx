import { closestCorners, DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { GripVertical } from "lucide-react";
import {
  type CSSProperties,
  createContext,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useContext,
  useState,
} from "react";
import { flushSync } from "react-dom";
import styles from "./sortable-list.module.css";

const POINTER = { activationConstraint: { distance: 4 } };
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

interface RowProps {
  id: string;
  label: string;
  fixed?: boolean;
  /** For a list that draws only the rows in view: where this one stands. */
  place?: { index: number; total: number; style: CSSProperties; isTabStop: boolean };
  children: ReactNode;
}

const StepContext = createContext<(id: string, step: number) => void>(() => undefined);

export function SortableRow({ id, label, fixed, place, children }: RowProps): ReactElement {
  const { setNodeRef, listeners, transform, transition, isDragging } = useSortable({ id });
  const onStep = useContext(StepContext);

  function onKeyDown(event: KeyboardEvent<HTMLButtonElement>): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const handle = event.currentTarget;
    flushSync(() => onStep(id, step));
    handle.scrollIntoView({ block: "nearest" });
  }

  return (
    <li
      ref={setNodeRef}
      className={styles.row}
      data-dragging={isDragging}
      aria-posinset={place && place.index + 1}
      aria-setsize={place?.total}
      style={{
        ...place?.style,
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
          tabIndex={place && !place.isTabStop ? -1 : undefined}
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

interface SortingProps<Item extends string> {
  items: Item[];
  labelOf: (item: Item) => string;
  onChange: (items: Item[]) => void;
}

/** Holds `SortableRow`s, which need not all be drawn. */
export function Sorting<Item extends string>({
  items,
  labelOf,
  onChange,
  children,
}: SortingProps<Item> & { children: ReactNode }): ReactElement {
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
        <StepContext value={(id, step) => move(id as Item, items.indexOf(id as Item) + step)}>
          {children}
        </StepContext>
      </SortableContext>
      <span className="visually-hidden" aria-live="polite">
        {announcement}
      </span>
    </DndContext>
  );
}

interface SortableListProps<Item extends string> extends SortingProps<Item> {
  /** Shows the order without offering to change it. */
  fixed?: boolean;
  children: (item: Item) => ReactNode;
}

/** Reordered by dragging a row's handle, or with the arrow keys on it. */
export function SortableList<Item extends string>({
  fixed,
  children,
  ...sorting
}: SortableListProps<Item>): ReactElement {
  return (
    <Sorting {...sorting}>
      <ol className={styles.list}>
        {sorting.items.map((item) => (
          <SortableRow key={item} id={item} label={sorting.labelOf(item)} fixed={fixed}>
            {children(item)}
          </SortableRow>
        ))}
      </ol>
    </Sorting>
  );
}
