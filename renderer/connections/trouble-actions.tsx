import type { ReactElement } from "react";
import type { Trouble } from "../../shared/sync/journal.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import { showConnectionDialog } from "./connections-store.ts";
import { makeAgain, syncNow } from "./sync-actions.ts";
import { useTask } from "./use-task.ts";

/** The one thing to do about a copy that is out of step. */
export function TroubleAction({
  connection,
  trouble: { persona, link, state, hasLostVariant },
}: {
  connection: string;
  trouble: Trouble;
}): ReactElement {
  const task = useTask();
  const sync = (): Promise<void> => syncNow({ connection, only: { persona } });
  const actions: Record<Trouble["state"], [string, () => unknown]> = {
    conflict: ["Settle…", () => showConnectionDialog({ kind: "settle", connection, persona, link })],
    missing: [hasLostVariant ? "Use the base" : "Make it again", () => makeAgain(connection, persona, link)],
    failed: ["Try again", sync],
    waiting: ["Sync now", sync],
  };
  const [label, run] = actions[state];
  return (
    <Button size="sm" busy={task.isBusy} onClick={() => task.run(() => attempt(run))}>
      {label}
    </Button>
  );
}
