import { groupBy, uniq } from "es-toolkit";
import { type ReactElement, useCallback, useState } from "react";
import { countOf, formatNumber } from "../../shared/library/wording.ts";
import type { SyncOutcome, SyncResult } from "../../shared/sync/connection.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { type Connected, closeConnectionDialog, useConnections } from "./connections-store.ts";
import styles from "./dialogs.module.css";
import { reportSync, runSync, setAutomatic } from "./sync-actions.ts";

const MOST_NAMES = 40;

const headingsFor = (app: string): [SyncOutcome, string][] => [
  ["sent", `Written to ${app}`],
  ["received", `Taken from ${app}`],
  ["merged", "Changed on both sides, and merged"],
  ["conflict", "In conflict, and left as they are until you choose"],
  ["missing", `Gone from ${app}, and kept here`],
  ["failed", "Cannot be synced"],
];

function Plan({ results, app }: { results: SyncResult[]; app: string }): ReactElement {
  const groups: Partial<Record<SyncOutcome, SyncResult[]>> = groupBy(results, ({ outcome }) => outcome);
  const same = groups.same?.length ?? 0;
  return (
    <>
      {headingsFor(app).map(([outcome, heading]) => {
        const group = groups[outcome];
        if (!group) return null;
        return (
          <section key={outcome} aria-label={heading} className={styles.stack}>
            <h3>{heading}</h3>
            <ul className={styles.names}>
              {group.slice(0, MOST_NAMES).map(({ link, name, lorebooks }) => (
                <li key={link} dir="auto">
                  {lorebooks ? `Lore of ${name}` : name}
                </li>
              ))}
              {group.length > MOST_NAMES && <li>and {formatNumber(group.length - MOST_NAMES)} more</li>}
            </ul>
          </section>
        );
      })}
      {uniq(results.flatMap(({ notes }) => notes))
        .slice(0, 3)
        .map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
      {same > 0 && (
        <p>
          {countOf(same)} {same === 1 ? "is" : "are"} the same on both sides
          {same === results.length ? ", so nothing changes" : ""}.
        </p>
      )}
      {!results.length && (
        <p>No persona is linked yet, so nothing changes. Link one in its Apps tab, or from the shelf.</p>
      )}
    </>
  );
}

function describePull(pulled: SyncResult[], app: string): string {
  const came = pulled.filter(({ isAdded }) => isAdded).length;
  const matched = pulled.length - came;
  if (!pulled.length) return `${app} has no personas to bring in.`;
  return [
    came && `Brought in ${countOf(came)}.`,
    matched && `Linked ${formatNumber(matched)} that ${matched === 1 ? "was" : "were"} already here.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A dry run. It comes before a connection's first sync, and on request before any other. */
export function PlanDialog({
  connection: { id, title, lastSyncAt },
  pulled,
}: {
  connection: Connected;
  pulled?: SyncResult[];
}): ReactElement {
  const [request, setRequest] = useState({ connection: id, dryRun: true });
  const { value: results, error } = useAnswer(
    useCallback(() => invoke("connections.sync", request), [request]),
  );
  // The setting is for all connections, so it is offered with the first alone.
  const isFirstOfAll = useConnections(({ connections }) => connections.every((each) => !each.lastSyncAt));
  const [isAutomatic, choose] = useState(true);
  const isOff = results?.every(({ outcome, isWaiting }) => outcome === "failed" && !isWaiting);
  const failure = error ?? (isOff ? results?.[0]?.notes[0] : undefined);

  async function sync(): Promise<void> {
    closeConnectionDialog();
    if (isFirstOfAll) await setAutomatic(isAutomatic);
    reportSync(await runSync({ connection: id }));
  }

  const footer = (
    <>
      <Button onClick={closeConnectionDialog}>Not now</Button>
      {failure ? (
        <Button variant="primary" onClick={() => setRequest({ ...request })}>
          Try again
        </Button>
      ) : (
        <Button variant="primary" disabled={!results} onClick={() => attempt(sync)}>
          {lastSyncAt ? "Sync" : "Start syncing"}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={`${lastSyncAt ? "The next" : "The first"} sync with ${title}`}
      description="This is what it would do. A sync deletes nothing on either side."
      footer={footer}
      onClose={closeConnectionDialog}
    >
      <div className={styles.form}>
        {pulled && <Notice tone={pulled.length ? "success" : "info"}>{describePull(pulled, title)}</Notice>}
        {failure ? (
          <Notice tone="danger">{failure}</Notice>
        ) : results ? (
          <Plan results={results} app={title} />
        ) : (
          <Spinner size={20} />
        )}
        {isFirstOfAll && results && !failure && (
          <Checkbox
            label="Keep in step by itself while the studio is open"
            checked={isAutomatic}
            onChange={choose}
          />
        )}
      </div>
    </Dialog>
  );
}
