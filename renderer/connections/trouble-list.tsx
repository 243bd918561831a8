import { sortBy } from "es-toolkit";
import type { ReactElement } from "react";
import type { ShownTrouble } from "../../shared/ipc/connections.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./connections.module.css";
import type { Connected } from "./connections-store.ts";
import { RecordName, ShortList } from "./short-list.tsx";
import { TroubleAction } from "./trouble-actions.tsx";
import { STANDINGS, toLookAt } from "./wording.ts";

const WORDS = {
  conflict: "Changed here and in",
  missing: "Gone from",
  failed: "Could not be synced with",
  waiting: "Waiting for",
};

function explain({ state, name, lorebooks, hasLostVariant, notes = [] }: ShownTrouble, app: string): string {
  if (hasLostVariant) return `The copy in ${app} is of a variant that was deleted here.`;
  if (lorebooks && state === "conflict") return `Lore of ${name}, changed here and in ${app}.`;
  if (lorebooks) return `Lore of ${name}, gone from ${app}. To leave it so, unlink it in the Lore tab.`;
  return [`${WORDS[state]} ${app}.`, ...notes].join(" ");
}

/** The conflicts of every connection in one list, and after them whatever else needs the user. */
export function TroubleList({ connections }: { connections: Connected[] }): ReactElement | null {
  const all = connections.flatMap((each) =>
    toLookAt(each).map((trouble) => ({
      ...trouble,
      connection: each.id,
      words: explain(trouble, each.title),
    })),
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
          const { connection, persona, link, state, words, subjects, lorebooks } = trouble;
          return (
            <li key={link} className={styles.line}>
              <div className={styles.words}>
                <p className={styles.heading}>
                  {subjects.map((subject) => (
                    <RecordName key={subject.lorebook ?? persona} persona={persona} {...subject} />
                  ))}
                  <Badge tone={STANDINGS[state].tone}>{STANDINGS[state].label}</Badge>
                </p>
                <p className={styles.detail}>{words}</p>
              </div>
              {state === "missing" && !lorebooks && (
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
