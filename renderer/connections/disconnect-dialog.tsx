import type { ReactElement } from "react";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { toast } from "../ui/toast.ts";
import { type Connected, closeConnectionDialog, refreshConnections } from "./connections-store.ts";
import { useTask } from "./use-task.ts";

export function DisconnectDialog({ connection: { id, title } }: { connection: Connected }): ReactElement {
  const task = useTask();
  async function disconnect(): Promise<void> {
    await invoke("connections.disconnect", { connection: id });
    closeConnectionDialog();
    await refreshConnections();
    toast(`Disconnected ${title}.`);
  }
  const footer = (
    <>
      <Button onClick={closeConnectionDialog}>Cancel</Button>
      <Button variant="primary" busy={task.isBusy} onClick={() => task.run(disconnect)}>
        Disconnect
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Disconnect ${title}?`}
      description="No persona is deleted, here or there. Its list of recent changes is cleared, and the links go on if you connect it again."
      size="sm"
      footer={footer}
      onClose={closeConnectionDialog}
    >
      {task.error && <Notice tone="danger">{task.error}</Notice>}
    </Dialog>
  );
}
