import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { Companion } from "./companion.tsx";
import {
  type Connected,
  closeConnectionDialog,
  showConnectionDialog,
  useConnections,
} from "./connections-store.ts";
import styles from "./dialogs.module.css";
import { reportSync, whileSyncing } from "./sync-actions.ts";
import { useTask } from "./use-task.ts";

export function BringInDialog({ connection }: { connection: Connected }): ReactElement {
  const { id, title, lastSyncAt } = connection;
  const task = useTask();

  async function bringIn(): Promise<void> {
    const { dialog } = useConnections.getState();
    const pulled = await whileSyncing(id, () => invoke("connections.pull", { connection: id }));
    if (useConnections.getState().dialog !== dialog) return;
    if (!lastSyncAt) return showConnectionDialog({ kind: "plan", connection: id, pulled });
    closeConnectionDialog();
    reportSync(pulled);
  }

  function close(): void {
    if (task.isBusy) void attempt(() => invoke("connections.stop"));
    closeConnectionDialog();
  }

  const footer = (
    <>
      <Button onClick={close}>{task.isBusy ? "Stop" : "Not now"}</Button>
      <Button variant="primary" icon={Download} busy={task.isBusy} onClick={() => task.run(bringIn)}>
        Bring in everything
      </Button>
    </>
  );
  return (
    <Dialog
      title={lastSyncAt ? `Bring in from ${title}` : `${title} is connected`}
      footer={footer}
      onClose={close}
    >
      <div className={styles.form}>
        <p>
          Every persona in {title} comes into the library and is linked. One that is already here is matched,
          and not added twice. Nothing is written to {title}.
        </p>
        {!lastSyncAt && <Companion connection={id} />}
        {task.error && <Notice tone="danger">{task.error}</Notice>}
      </div>
    </Dialog>
  );
}
