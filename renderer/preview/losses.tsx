import { Check } from "lucide-react";
import type { ReactElement } from "react";
import type { Loss } from "../../shared/losses.ts";
import styles from "./preview.module.css";

function LossList({ title, losses }: { title: string; losses: Loss[] }): ReactElement | null {
  if (!losses.length) return null;
  return (
    <div className={styles.losses}>
      <h3>{title}</h3>
      <ul aria-label={title}>
        {losses.map(({ field, label, kind, message }) => (
          <li key={`${field} ${message}`} data-kind={kind}>
            {message.startsWith(label) && <strong>{label}</strong>}
            {message.startsWith(label) ? message.slice(label.length) : message}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Losses({ losses }: { losses: Loss[] }): ReactElement {
  const dropped = losses.filter(({ kind }) => kind === "dropped");
  const altered = losses.filter(({ kind }) => kind !== "dropped" && kind !== "kept");
  return (
    <>
      <LossList title="Stays behind" losses={dropped} />
      <LossList title="Arrives differently" losses={altered} />
      {!dropped.length && (
        <p className={styles.whole}>
          <Check size={14} aria-hidden /> Nothing stays behind.
        </p>
      )}
    </>
  );
}
