import { sortBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { changedParts, type SendChange, type SendPlan } from "../../shared/reports/export-plan.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./send-dialog.module.css";

const A_PAGE = 50;

/** A conflict that went the install's way changes nothing there, but sending notes that it is settled. */
export function isSent(change: SendChange): boolean {
  return (
    !change.isHeld &&
    (change.action === "add" || changedParts(change).length > 0 || change.conflicts.length > 0)
  );
}

function ChangeDetails({
  change: { before, after, alsoChanged = [] },
}: {
  change: SendChange;
}): ReactElement {
  return (
    <>
      {before === after ? (
        <p className={styles.place}>The text stays as it is.</p>
      ) : (
        <WordDiff before={before} after={after} />
      )}
      {alsoChanged.length > 0 && <p className={styles.place}>Changes {alsoChanged.join(", ")}.</p>}
    </>
  );
}

function Change({ change, onResolve }: { change: SendChange; onResolve: () => void }): ReactElement {
  const { action, name, variant, hasNewPortrait, conflicts, isHeld } = change;
  return (
    <li className={styles.change}>
      <p className={styles.heading}>
        <strong dir="auto">{name}</strong>
        {variant && <Badge title={variant}>{variant}</Badge>}
        {isHeld ? (
          <Badge tone="warning">{countOf(conflicts.length, "conflict")}</Badge>
        ) : (
          <Badge tone={action === "add" ? "success" : "accent"}>{action === "add" ? "New" : "Update"}</Badge>
        )}
        {hasNewPortrait && <Badge>{action === "add" ? "With portrait" : "New portrait"}</Badge>}
        {conflicts.length > 0 && (
          <Button
            size="sm"
            variant={isHeld ? "secondary" : "ghost"}
            className={styles.resolve}
            onClick={onResolve}
          >
            {isHeld ? "Choose…" : "Choose again…"}
          </Button>
        )}
      </p>
      {isHeld ? (
        <p className={styles.place}>
          Changed both here and in SillyTavern. It is not sent until you choose what stays.
        </p>
      ) : (
        <ChangeDetails change={change} />
      )}
    </li>
  );
}

/** What a send would do, with the personas that have conflicts first. */
export function SendChanges({
  plan: { changes, books, updatedBooks },
  onResolve,
}: {
  plan: SendPlan;
  onResolve: (change: SendChange) => void;
}): ReactElement | null {
  const [shown, setShown] = useState(A_PAGE);
  const listed = sortBy(
    changes.filter((change) => change.isHeld || isSent(change)),
    [({ conflicts }) => Number(!conflicts.length)],
  );
  const unchanged = changes.length - listed.length;
  if (!listed.length && !books.length && !updatedBooks.length) return null;
  return (
    <ul className={styles.changes} aria-label="Changes">
      {listed.slice(0, shown).map((change) => (
        <Change key={change.key} change={change} onResolve={() => onResolve(change)} />
      ))}
      {listed.length > shown && (
        <li className={styles.change}>
          <Button size="sm" variant="ghost" onClick={() => setShown(shown + A_PAGE)}>
            Show more ({countOf(listed.length - shown)} left)
          </Button>
        </li>
      )}
      {books.length > 0 && <li className={styles.change}>Lorebooks to add: {books.join(", ")}.</li>}
      {updatedBooks.length > 0 && (
        <li className={styles.change}>Lorebooks to update: {updatedBooks.join(", ")}.</li>
      )}
      {unchanged > 0 && <li className={styles.change}>Nothing to send for {countOf(unchanged)}.</li>}
    </ul>
  );
}
