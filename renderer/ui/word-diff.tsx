import { type ReactElement, type ReactNode, useMemo } from "react";
import { splitAtMacros, wordChanges } from "./word-changes.ts";
import styles from "./word-diff.module.css";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

/** A macro's Latin letters must not turn an Arabic line around. */
export function withIsolatedMacros(text: string): ReactNode[] {
  return splitAtMacros(text).map((part, index) => (index % 2 ? <bdi key={String(index)}>{part}</bdi> : part));
}

export function WordDiff({ before, after }: { before: string; after: string }): ReactElement {
  const stretches = useMemo(() => wordChanges(before, after), [before, after]);
  return (
    <p dir="auto" className={styles.diff}>
      {stretches.map(({ kind, text }, index) => {
        const Tag = TAGS[kind];
        return <Tag key={String(index)}>{withIsolatedMacros(text)}</Tag>;
      })}
    </p>
  );
}
