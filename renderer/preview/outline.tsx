import type { ReactElement } from "react";
import type { OutlineRow } from "../../shared/lenses/preview.ts";
import type { PlacedLore } from "../../shared/lorebook/placed-lore.ts";
import { TokenCount } from "../tokens/token-count.tsx";
import { Reasons } from "./lore.tsx";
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

function LoreRow({ label, lore, text }: { label: string; lore: PlacedLore; text: string }): ReactElement {
  return (
    <li className={styles.lore} aria-label={label}>
      <div className={styles.messageHeading}>
        <span className={styles.messageLabel}>{label}</span>
        <span className={styles.role}>{lore.role}</span>
      </div>
      <div className={styles.block}>
        <PromptText text={text} />
      </div>
      <Reasons label="Why it is sent" entries={lore.entries} />
      <div className={styles.count}>
        <TokenCount text={text} />
      </div>
    </li>
  );
}

/** The messages of a chat in the order that they are sent, with the persona's text in its place. */
export function Outline({
  rows,
  text,
  view,
}: {
  rows: OutlineRow[];
  text: string;
  view: "raw" | "expanded";
}): ReactElement {
  return (
    <ol className={styles.outline} aria-label="Outline of the prompt">
      {rows.map((row, index) =>
        row.lore ? (
          <LoreRow
            key={`${row.lore.slot} ${row.depth} ${row.role}`}
            label={row.label}
            lore={row.lore}
            text={row.lore[view]}
          />
        ) : (
          <Row key={row.isPersona ? "persona" : String(index)} row={row} text={text} />
        ),
      )}
    </ol>
  );
}
