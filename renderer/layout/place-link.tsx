import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { type Layout, showPlace, useLayout } from "./layout-store.ts";
import styles from "./place-link.module.css";

interface PlaceLinkProps {
  place: Layout["place"];
  icon: LucideIcon;
  label: string;
  /** Quiet news at the end of the row. */
  children?: ReactNode;
}

/** A row of the sidebar that leads to a place, and back to the personas when it is pressed again. */
export function PlaceLink({ place, icon: Icon, label, children }: PlaceLinkProps): ReactElement {
  const isHere = useLayout((layout) => layout.place === place);
  return (
    <button
      type="button"
      className={styles.link}
      aria-current={isHere ? "page" : undefined}
      onClick={() => showPlace(isHere ? "personas" : place)}
    >
      <Icon size={15} aria-hidden />
      <span className={styles.label}>{label}</span>
      {children}
    </button>
  );
}
