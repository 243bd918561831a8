import type { ReactElement } from "react";
import { type Change, changesIn, type FieldReview, isTaken } from "../../shared/assist/review.ts";
import { Notice } from "../ui/notice.tsx";
import { Checkbox } from "../ui/toggles.tsx";
import { withIsolatedMacros } from "../ui/word-diff.tsx";
import styles from "./assist.module.css";
import { setTaken } from "./review-props.ts";
import type { Run } from "./run-store.ts";

function nameOf({ removed, added }: Change): string {
  const [from, to] = [removed.trim(), added.trim()];
  if (from && to) return `Replace “${from}” with “${to}”`;
  return from ? `Remove “${from}”` : to ? `Add “${to}”` : "Change the spacing";
}

function ChangeMark({ change, run }: { change: Change; run: Run }): ReactElement {
  const { key, removed, added, overlaps } = change;
  const isOn = isTaken(change, run.declined);
  return (
    <label className={styles.change} data-state={overlaps ? "overlaps" : isOn ? "on" : "off"}>
      <input
        type="checkbox"
        className="visually-hidden"
        aria-label={nameOf(change)}
        checked={isOn}
        disabled={overlaps}
        onChange={({ target }) => setTaken(run, [key], target.checked)}
      />
      {removed && <del>{withIsolatedMacros(removed)}</del>}
      {added && <ins>{withIsolatedMacros(added)}</ins>}
    </label>
  );
}

interface FieldChangesProps {
  review: FieldReview;
  run: Run;
  /** Whom else the change reaches. */
  reach?: string;
  /** Shown in place of the changes: the text as it would read. */
  result?: string;
}

/** A field's present text, with each proposed change as a switch in its place. */
export function FieldChanges({ review, run, reach, result }: FieldChangesProps): ReactElement {
  const changes = changesIn(review);
  const keys = changes.flatMap(({ key, overlaps }) => (overlaps ? [] : key));
  return (
    <section className={styles.card} aria-label={`Changes to ${review.title}`}>
      <Checkbox
        label={<strong>{review.title}</strong>}
        hint={reach}
        checked={changes.some((change) => isTaken(change, run.declined))}
        disabled={!keys.length}
        onChange={(isOn) => setTaken(run, keys, isOn)}
      />
      <p dir="auto" className={styles.prose}>
        {(result === undefined ? review.pieces : [result || "(empty)"]).map((piece, index) =>
          typeof piece === "string" ? (
            <span key={String(index)}>{withIsolatedMacros(piece)}</span>
          ) : (
            <ChangeMark key={piece.key} change={piece} run={run} />
          ),
        )}
      </p>
      {keys.length < changes.length && (
        <Notice tone="warning">You changed some of the same words meanwhile, so yours stay.</Notice>
      )}
    </section>
  );
}
