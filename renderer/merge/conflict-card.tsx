import { type ReactElement, type ReactNode, useId, useMemo } from "react";
import { thumbnailUrl } from "../../shared/ipc/asset-urls.ts";
import type { Conflict, Side } from "../../shared/merge/conflict.ts";
import { withIsolatedMacros } from "../ui/word-diff.tsx";
import styles from "./conflict.module.css";
import { highlights, type Run } from "./highlights.ts";

/** What the two sides are called. */
export type SideNames = Record<"ours" | "theirs", string>;

interface ConflictCardProps {
  conflict: Conflict;
  names: SideNames;
  /** Their portrait, where the library does not hold it. */
  theirPicture?: string;
  /** Theirs stands on the left. */
  isMirrored?: boolean;
  side?: Side;
  onChoose: (side: Side) => void;
}

function SideText({
  runs,
  conflict: { before = "", after = "" },
}: {
  runs: Run[];
  conflict: Conflict;
}): ReactElement {
  return (
    <span dir="auto" className={styles.text}>
      <span className={styles.context}>{withIsolatedMacros(before)}</span>
      {runs.some(({ text }) => text.trim()) ? (
        runs.map(({ text, isMarked }, index) => {
          const Tag = isMarked ? "mark" : "span";
          return <Tag key={String(index)}>{withIsolatedMacros(text)}</Tag>;
        })
      ) : (
        <bdi className={styles.nothing}>nothing</bdi>
      )}
      <span className={styles.context}>{withIsolatedMacros(after)}</span>
    </span>
  );
}

/** One conflict as a group of radio buttons, so that the arrow keys choose and Tab goes on to the next. */
export function ConflictCard({
  conflict,
  names,
  theirPicture,
  isMirrored,
  side,
  onChoose,
}: ConflictCardProps): ReactElement {
  const group = useId();
  const runs = useMemo(() => highlights(conflict), [conflict]);
  const shown = (own: keyof SideNames): ReactNode => {
    if (conflict.kind !== "portrait") return <SideText runs={runs[own]} conflict={conflict} />;
    if (!conflict[own]) return <span className={styles.context}>No portrait</span>;
    const src = (own === "theirs" && theirPicture) || thumbnailUrl(conflict[own], { edge: 384 });
    return <img className={styles.picture} src={src} alt={`Portrait: ${names[own]}`} />;
  };
  const option = (own: Side, name: string, content: ReactNode): ReactElement => (
    <label className={styles.option} data-side={own}>
      <span className={styles.name}>
        <input
          type="radio"
          name={group}
          aria-label={name}
          aria-describedby={`${group}-${own}`}
          checked={side === own}
          onChange={() => onChoose(own)}
        />
        <bdi>{name}</bdi>
      </span>
      <span id={`${group}-${own}`}>{content}</span>
    </label>
  );
  const [left, right] = isMirrored ? (["theirs", "ours"] as const) : (["ours", "theirs"] as const);
  const order = isMirrored ? "The right one, then the left." : "The left one, then the right.";
  const canJoin = conflict.kind === "text" && conflict.ours.trim() && conflict.theirs.trim();
  return (
    <fieldset className={styles.conflict} data-chosen={side}>
      <legend>{conflict.label}</legend>
      <div className={styles.options}>
        {option(left, names[left], shown(left))}
        {option(right, names[right], shown(right))}
        {canJoin && option("both", "Both", <span className={styles.context}>{order}</span>)}
      </div>
    </fieldset>
  );
}
