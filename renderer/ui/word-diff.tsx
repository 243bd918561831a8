import { type ReactElement, useMemo } from "react";
import { wordChanges } from "./word-changes.ts";
import styles from "./word-diff.module.css";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

export function WordDiff({ before, after }: { before: string; after: string }): ReactElement {
  const stretches = useMemo(() => wordChanges(before, after), [before, after]);
  return (
    <p dir="auto" className={styles.diff}>
      {stretches.map(({ kind, text }, index) => {
        const Tag = TAGS[kind];
        return <Tag key={String(index)}>{text}</Tag>;
      })}
    </p>
  );
}
