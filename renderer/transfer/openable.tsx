import { type ReactElement, type ReactNode, useState } from "react";
import styles from "./export-dialog.module.css";

/** A short form that opens into the long one, which is not built until then. */
export function Openable({ label, children }: { label: string; children: () => ReactNode }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className={styles.openable} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && children()}
    </details>
  );
}

/** The first few items, and a way to all the others. */
export function FirstFew({ items, most }: { items: ReactNode[]; most: number }): ReactElement {
  const list = (part: ReactNode[]): ReactElement => (
    <ul className={styles.plain}>
      {part.map((item, index) => (
        <li key={String(index)}>{item}</li>
      ))}
    </ul>
  );
  return (
    <>
      {list(items.slice(0, most))}
      {items.length > most && (
        <Openable label={`${items.length - most} more`}>{() => list(items.slice(most))}</Openable>
      )}
    </>
  );
}
