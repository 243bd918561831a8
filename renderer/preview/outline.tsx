import type { ReactElement } from "react";
import type { OutlineRow } from "../../shared/lenses/preview.ts";
import { TokenCount } from "../tokens/token-count.tsx";
import styles from "./preview.module.css";
import { PromptText } from "./prompt-text.tsx";

function Row({
  row: { role, label, isPersona, before, after },
  text,
}: {
  row: OutlineRow;
  text: string;
}): ReactElement {
  return (
    <li className={isPersona ? styles.persona : styles.message} aria-current={isPersona}>
      <div className={styles.messageHeading}>
        <span className={styles.messageLabel}>{label}</span>
        <span className={styles.role}>{role}</span>
      </div>
      {isPersona && (
        <>
          <div className={styles.block}>
            {before && <p className={styles.around}>{before}</p>}
            {text ? <PromptText text={text} /> : <p className={styles.around}>Nothing yet.</p>}
            {after && <p className={styles.around}>{after}</p>}
          </div>
          <div className={styles.count}>
            <TokenCount text={text} />
          </div>
        </>
      )}
    </li>
  );
}

/** The messages of a chat in the order that they are sent, with the persona's text in its place. */
export function Outline({ rows, text }: { rows: OutlineRow[]; text: string }): ReactElement {
  return (
    <ol className={styles.outline} aria-label="Outline of the prompt">
      {rows.map((row, index) => (
        <Row key={row.isPersona ? "persona" : String(index)} row={row} text={text} />
      ))}
    </ol>
  );
}
