import type { ReactElement, ReactNode } from "react";
import styles from "./board-cards.module.css";

interface BoardCardProps {
  title: string;
  purpose: string;
  action: ReactNode;
  children?: ReactNode;
}

/** The frame of each thing that a model can do with a board. */
export function BoardCard({ title, purpose, action, children }: BoardCardProps): ReactElement {
  return (
    <section className={styles.card} aria-label={title}>
      <header className={styles.header}>
        <div>
          <h2>{title}</h2>
          <p className={styles.muted}>{purpose}</p>
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}
