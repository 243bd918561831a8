import type { ReactElement } from "react";
import type { CheckReport } from "../../shared/library/safekeeping.ts";
import type { DamagedRecord } from "../../shared/library/shelf.ts";
import { describeCheck, HOW_TO_MEND } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import {
  closeSafekeeping,
  dismissRestore,
  finishRestore,
  restoreLibrary,
  type SafekeepingDialog,
} from "./backup-actions.ts";
import { ConflictCopiesDialog } from "./conflict-copies-dialog.tsx";
import styles from "./dialogs.module.css";

const KINDS: Record<string, string> = {
  personas: "A persona",
  trash: "A persona in the trash",
  history: "An earlier version",
  blobs: "A portrait or a kept source file",
  lorebooks: "A lorebook",
  boards: "A board's picture",
  descriptions: "A board's description",
  drawings: "A drawing",
};

function DamagedFiles({ damaged }: { damaged: DamagedRecord[] }): ReactElement[] {
  return damaged.map(({ file, reason }) => (
    <div key={file} className={styles.finding}>
      <p className={styles.subject}>{KINDS[file.split("/")[0] ?? ""] ?? "A file"}</p>
      <p className={styles.quiet}>{reason}</p>
      <code className={styles.quiet} title={file}>
        {file.replace(/([0-9a-f]{16})[0-9a-f]{48}/g, "$1…")}
      </code>
    </div>
  ));
}

const check = (): Promise<CheckReport> => invoke("library.check");

function CheckDialog(): ReactElement {
  const { value: report, error } = useAnswer(check);
  const isDamaged = Boolean(report?.damaged.length);
  function restore(): void {
    closeSafekeeping();
    void attempt(restoreLibrary);
  }
  const footer = (
    <>
      {isDamaged && <Button onClick={restore}>Restore from backup…</Button>}
      <Button variant="primary" onClick={closeSafekeeping}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Check library" footer={footer} onClose={closeSafekeeping}>
      <div role="status" className={styles.stack}>
        {error && <Notice tone="danger">{error}</Notice>}
        {!report && !error && (
          <p className={styles.waiting}>
            <Spinner /> Reading every file…
          </p>
        )}
        {report && (
          <Notice tone={isDamaged ? "warning" : "success"} title={describeCheck(report)}>
            {isDamaged && HOW_TO_MEND}
          </Notice>
        )}
        <DamagedFiles damaged={report?.damaged ?? []} />
      </div>
    </Dialog>
  );
}

function UnfinishedRestoreDialog({ file }: { file: string }): ReactElement {
  const footer = (
    <>
      <Button onClick={() => attempt(dismissRestore)}>Leave it so</Button>
      <Button variant="primary" onClick={() => attempt(finishRestore)}>
        Finish restoring
      </Button>
    </>
  );
  return (
    <Dialog title="A restore did not finish" footer={footer} onClose={closeSafekeeping}>
      <p className={styles.quiet}>
        The library may hold only part of <code className={styles.subject}>{file}</code>. Finishing brings
        back the rest. A persona that you have edited since goes back to the backup's text, and your edit goes
        to its history.
      </p>
    </Dialog>
  );
}

export default function SafekeepingDialogs({ dialog }: { dialog: SafekeepingDialog }): ReactElement {
  switch (dialog.kind) {
    case "check":
      return <CheckDialog />;
    case "conflict-copies":
      return <ConflictCopiesDialog />;
    case "unfinished-restore":
      return <UnfinishedRestoreDialog file={dialog.file} />;
    case "findings":
      return (
        <Dialog title={dialog.title} description={dialog.summary} onClose={closeSafekeeping}>
          <div className={styles.stack}>
            <DamagedFiles damaged={dialog.damaged} />
          </div>
        </Dialog>
      );
  }
}
