import { type ReactElement, useEffect, useState } from "react";
import type { TransferEvents } from "../../shared/ipc/transfer.ts";
import { countOf } from "../../shared/library/wording.ts";
import { invoke, onEvent } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/meter.tsx";
import styles from "./import-dialog.module.css";

export default function ImportProgress({ job }: { job: string }): ReactElement {
  const [progress, setProgress] = useState<TransferEvents["import.progress"]>();
  const [isCancelling, setCancelling] = useState(false);
  useEffect(() => onEvent("import.progress", (latest) => latest.job === job && setProgress(latest)), [job]);
  function cancel(): void {
    setCancelling(true);
    void invoke("import.cancel", { job });
  }
  const footer = (
    <Button busy={isCancelling} onClick={cancel}>
      Cancel
    </Button>
  );
  return (
    <Dialog title="Importing…" size="sm" footer={footer} onClose={cancel}>
      <div className={styles.progress}>
        <Spinner size={20} />
        <div>
          <p role="status">
            {progress
              ? `${countOf(progress.personas)} in ${countOf(progress.files, "file")} so far`
              : "Looking for personas"}
          </p>
          <p className={styles.path}>{progress?.name ?? "Chats and keys are never read."}</p>
        </div>
      </div>
    </Dialog>
  );
}
