import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";
import { classNames } from "../ui/class-names.ts";
import styles from "./gallery.module.css";

interface SectionProps extends Omit<ComponentProps<"section">, "title"> {
  title: string;
  purpose: string;
  action?: ReactNode;
  /** Something is being dragged over it. */
  isTarget?: boolean;
}

export function Section({
  title,
  purpose,
  action,
  isTarget,
  className,
  children,
  ...rest
}: SectionProps): ReactElement {
  const headingId = useId();
  return (
    <section
      aria-labelledby={headingId}
      className={classNames(styles.gallery, isTarget && styles.target, className)}
      {...rest}
    >
      <div className={styles.heading}>
        <h2 id={headingId}>{title}</h2>
        <p>{purpose}</p>
        {action}
      </div>
      {children}
    </section>
  );
}
