import { diffWordsWithSpace } from "diff";
import { type ReactElement, useMemo } from "react";
import styles from "./word-diff.module.css";

/** Two long and unrelated texts take quadratic time; past this they are shown as one replacing the other. */
const MAX_EDITS = 2000;

export function WordDiff({ before, after }: { before: string; after: string }): ReactElement {
  const parts = useMemo(
    () =>
      diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [
        { value: before, added: false, removed: true },
        { value: after, added: true, removed: false },
      ],
    [before, after],
  );
  return (
    <p className={styles.diff}>
      {parts.map(({ value, added, removed }, index) => {
        const Tag = added ? "ins" : removed ? "del" : "span";
        return <Tag key={String(index)}>{value}</Tag>;
      })}
    </p>
  );
}
