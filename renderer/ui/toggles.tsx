import type { ReactElement, ReactNode } from "react";
import styles from "./toggles.module.css";

interface ToggleProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  tabIndex?: number;
  onChange: (checked: boolean) => void;
}

function Toggle({
  label,
  hint,
  onChange,
  kind,
  ...input
}: ToggleProps & { kind: "switch" | "checkbox" }): ReactElement {
  return (
    <label className={styles.row}>
      <input
        type="checkbox"
        role={kind}
        className={styles[kind]}
        onChange={(event) => onChange(event.target.checked)}
        {...input}
      />
      <span>
        {label}
        {hint && <span className={styles.hint}>{hint}</span>}
      </span>
    </label>
  );
}

/** For a setting that takes effect at once. */
export function Switch(props: ToggleProps): ReactElement {
  return <Toggle kind="switch" {...props} />;
}

/** For a choice that a button then acts on. */
export function Checkbox(props: ToggleProps): ReactElement {
  return <Toggle kind="checkbox" {...props} />;
}
