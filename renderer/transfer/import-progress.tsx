import { type ReactElement, useState } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/meter.tsx";
import styles from "./import-dialog.module.css";
import { useTransfer } from "./transfer-store.ts";

export default function ImportProgress({ job }: { job: string }): ReactElement {
  const progress = useTransfer(({ progress }) => (progress?.job === job ? progress : undefined));
  const [isCancelling, setCancelling] = useState(false);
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
