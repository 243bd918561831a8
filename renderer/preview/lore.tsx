import type { ReactElement } from "react";
import { linkedLorebooks } from "../../shared/lorebook/lorebook-refs.ts";
import { type Lore, loreText, type PlacedLore } from "../../shared/lorebook/placed-lore.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { TokenCount } from "../tokens/token-count.tsx";
import { Field, TextArea } from "../ui/inputs.tsx";
import styles from "./preview.module.css";
import { typeSample, useSample } from "./use-lore.ts";

const MOST_LISTED = 12;

/** Only a persona with a lorebook has it. */
export function SampleMessage(): ReactElement | null {
  const draft = useSettledDraft();
  const typed = useSample((sample) => sample.typed);
  if (!draft || !linkedLorebooks(draft).length) return null;
  return (
    <Field label="Sample message">
      <TextArea
        rows={1}
        className={styles.sample}
        placeholder="Type to see the lore it fires"
        value={typed}
        onChange={typeSample}
      />
    </Field>
  );
}

export function Reasons({
  label,
  entries,
}: {
  label: string;
  entries: (Omit<PlacedLore["entries"][number], "notes"> & { notes?: string[] })[];
}): ReactElement {
  return (
    <ul className={styles.reasons} aria-label={label}>
      {entries.slice(0, MOST_LISTED).map(({ book, id, title, reason, notes = [] }) => (
        <li key={`${book} ${id}`}>
          <strong>
            <bdi>{title}</bdi>
          </strong>
          {` · ${[reason, ...notes].join(" ")}`}
        </li>
      ))}
      {entries.length > MOST_LISTED && <li>and {entries.length - MOST_LISTED} more</li>}
    </ul>
  );
}

/** Under the outline: the total, and what is not sent. `text` is the persona's. */
export function LoreSummary({
  lore,
  text,
  view,
}: {
  lore: Lore;
  text: string;
  view: "raw" | "expanded";
}): ReactElement {
  return (
    <>
      {lore.placed.length > 0 && (
        <div className={styles.count}>
          <TokenCount text={`${text}\n${loreText(lore, view)}`} suffix="with lore" />
        </div>
      )}
      <LoreLeftOut lore={lore} />
    </>
  );
}

export function LoreLeftOut({ lore }: { lore: Lore }): ReactElement {
  return (
    <>
      {lore.near.length > 0 && (
        <div>
          <h3 className={styles.nearHeading}>Nearly fired</h3>
          <Reasons label="Nearly fired" entries={lore.near} />
        </div>
      )}
      {[...new Set(lore.notes)].slice(0, MOST_LISTED).map((note) => (
        <p key={note} className={styles.note}>
          {note}
        </p>
      ))}
    </>
  );
}
