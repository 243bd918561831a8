import { type ReactElement, useState } from "react";
import { countOf, displayName } from "../../shared/library/wording.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./dialogs.module.css";
import { useRows } from "./shelf-rows.ts";
import { closeDialog } from "./shelf-store.ts";
import { purgePersonas } from "./trash-actions.ts";

function subjectOf(ids: string[]): string {
  const only = ids.length === 1 && useRows.getState().rows.find(({ id }) => id === ids[0]);
  return only ? displayName(only.name) : countOf(ids.length);
}

interface PurgeProps {
  subject: string;
  /** What goes, as in "The text and history". */
  parts: string;
  onConfirm: () => Promise<void>;
  onClose: () => void;
}

export function PurgeQuestion({ subject, parts, onConfirm, onClose }: PurgeProps): ReactElement {
  const [isBusy, setBusy] = useState(false);
  async function confirm(): Promise<void> {
    setBusy(true);
    await attempt(onConfirm);
    onClose();
  }
  const footer = (
    <>
      <Button autoFocus onClick={onClose}>
        Cancel
      </Button>
      <Button variant="danger" busy={isBusy} onClick={confirm}>
        Delete for good
      </Button>
    </>
  );
  return (
    <Dialog size="sm" title="Delete for good?" footer={footer} onClose={onClose}>
      <div className={styles.stack}>
        <p className={styles.quiet}>
          {parts} of <bdi className={styles.subject}>{subject}</bdi> are erased from the library. This cannot
          be undone.
        </p>
        <p className={styles.quiet}>
          Backups still hold the text: your own, the daily ones, and the one made before an upgrade, in the
          library's <code>backups</code> folder. So do files that you imported or exported.
        </p>
      </div>
    </Dialog>
  );
}

export function PurgeDialog({ ids }: { ids: string[] }): ReactElement {
  const [subject] = useState(() => subjectOf(ids));
  return (
    <PurgeQuestion
      subject={subject}
      parts="The text, pictures and history"
      onConfirm={() => purgePersonas(ids)}
      onClose={closeDialog}
    />
  );
}
