import { ArrowDownLeft, ArrowUpRight } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../ui/button.tsx";
import styles from "./connections.module.css";
import { type Connected, showConnectionDialog } from "./connections-store.ts";
import { RecordName, ShortList } from "./short-list.tsx";
import { whenOf } from "./wording.ts";

const KINDS = {
  received: { words: "Received", Icon: ArrowDownLeft },
  added: { words: "Brought in", Icon: ArrowDownLeft },
  sent: { words: "Sent", Icon: ArrowUpRight },
  made: { words: "Made there", Icon: ArrowUpRight },
};

const MOST_PARTS = 3;

function listOf(parts: string[]): string {
  const rest = parts.length - MOST_PARTS;
  return parts.slice(0, MOST_PARTS).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function ChangeList({
  connection: { id, changes },
  now,
}: {
  connection: Connected;
  now: number;
}): ReactElement | null {
  if (!changes.length) return null;
  return (
    <div className={styles.changes}>
      <h3>Recent changes</h3>
      <ShortList label="Recent changes" items={changes}>
        {(change) => {
          const { words, Icon } = KINDS[change.kind];
          return (
            <li key={change.id} className={styles.line}>
              <Icon size={15} aria-hidden />
              <div className={styles.words}>
                <p className={styles.heading}>
                  <RecordName {...change} />
                  <span className={styles.detail}>
                    {change.lorebook && (
                      <>
                        Lorebook
                        {change.owner && (
                          <>
                            {" "}
                            of <bdi>{change.owner}</bdi>
                          </>
                        )}{" "}
                        ·{" "}
                      </>
                    )}
                    {!!change.parts?.length && `${listOf(change.parts)} · `}
                    {words} · {whenOf(change.at, now)}
                  </span>
                </p>
                {!!change.notes?.length && <p className={styles.caution}>{change.notes.join(" ")}</p>}
              </div>
              {change.isUndone ? (
                <span className={styles.undone}>Undone</span>
              ) : (
                <Button
                  size="sm"
                  variant="ghost"
                  onClick={() => showConnectionDialog({ kind: "undo", connection: id, change })}
                >
                  Undo…
                </Button>
              )}
            </li>
          );
        }}
      </ShortList>
    </div>
  );
}
