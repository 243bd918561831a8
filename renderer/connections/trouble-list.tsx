import { sortBy } from "es-toolkit";
import type { ReactElement } from "react";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./connections.module.css";
import type { Connected } from "./connections-store.ts";
import { RecordName, ShortList } from "./short-list.tsx";
import { TroubleAction } from "./trouble-actions.tsx";
import { STANDINGS } from "./wording.ts";

const WORDS = { conflict: "Changed here and in", missing: "Gone from", failed: "Could not be synced with" };

/** The conflicts of every connection in one list, and after them whatever else needs the user. */
export function TroubleList({ connections }: { connections: Connected[] }): ReactElement | null {
  const all = connections.flatMap(({ id: connection, title, troubles }) =>
    troubles.flatMap((trouble) =>
      trouble.state === "waiting"
        ? []
        : { ...trouble, connection, words: `${WORDS[trouble.state]} ${title}.` },
    ),
  );
  if (!all.length) return null;
  return (
    <section className={styles.card}>
      <header className={styles.words}>
        <h2>To look at</h2>
        <p className={styles.detail}>
          These stay as they are on both sides. Everything else goes on syncing.
        </p>
      </header>
      <ShortList
        label="To look at"
        items={sortBy(all, [({ state }) => Object.keys(STANDINGS).indexOf(state), "name"])}
      >
        {(trouble) => {
          const { connection, persona, link, state, words, notes = [] } = trouble;
          return (
            <li key={link} className={styles.line}>
              <div className={styles.words}>
                <p className={styles.heading}>
                  <RecordName {...trouble} />
                  <Badge tone={STANDINGS[state].tone}>{STANDINGS[state].label}</Badge>
                </p>
                <p className={styles.detail}>{[words, ...notes].join(" ")}</p>
              </div>
              {state === "missing" && (
                <Button
                  size="sm"
                  variant="ghost"
                  onClick={() => attempt(() => invoke("links.unlink", { id: persona, link }))}
                >
                  Unlink
                </Button>
              )}
              <TroubleAction connection={connection} trouble={trouble} />
            </li>
          );
        }}
      </ShortList>
    </section>
  );
}
