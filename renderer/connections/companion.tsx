import { Puzzle } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useState } from "react";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { onWindowFocus } from "../ui/window-focus.ts";
import styles from "./connections.module.css";
import { useConnections } from "./connections-store.ts";
import { useTask } from "./use-task.ts";

/** The piece of ours that runs inside the app, if it has one. */
export function Companion({ connection }: { connection: string }): ReactElement | null {
  const [request, setRequest] = useState({ connection });
  const { value: companion } = useAnswer(
    useCallback(() => invoke("connections.companion", request), [request]),
  );
  const task = useTask();
  useEffect(() => {
    // Its advice is followed in the app, and a dialog may have installed it.
    const askAgain = (): void => setRequest({ connection });
    const stop = useConnections.subscribe((now, before) => now.dialog !== before.dialog && askAgain());
    const stopOnFocus = onWindowFocus(askAgain);
    return () => {
      stop();
      stopOnFocus();
    };
  }, [connection]);
  if (!companion) return null;

  const { label, purpose, state, advice } = companion;
  const button = (
    words: string,
    call: "connections.installCompanion" | "connections.removeCompanion",
  ): ReactElement => (
    <Button
      size="sm"
      variant={words === "Remove" ? "ghost" : "secondary"}
      busy={task.isBusy}
      onClick={() => task.run(() => invoke(call, { connection }).finally(() => setRequest({ connection })))}
    >
      {words}
    </Button>
  );
  return (
    <section aria-label={label} className={styles.companion}>
      <div className={styles.line}>
        <Puzzle size={16} aria-hidden />
        <div className={styles.words}>
          <p className={styles.heading}>
            {label}
            {state === "current" && <Badge tone="success">Installed</Badge>}
            {state === "outdated" && <Badge tone="warning">Out of date</Badge>}
          </p>
          <p className={styles.detail}>{purpose}</p>
        </div>
        {state !== "current" &&
          button(state === "absent" ? "Install" : "Update", "connections.installCompanion")}
        {state !== "absent" && button("Remove", "connections.removeCompanion")}
      </div>
      {task.error ? <Notice tone="danger">{task.error}</Notice> : advice && <Notice>{advice}</Notice>}
    </section>
  );
}
