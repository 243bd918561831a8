import { type ReactElement, useCallback } from "react";
import type { ConflictCopy } from "../../shared/library/safekeeping.ts";
import { displayName } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { openMerge } from "../merge/merge-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { formatMoment } from "../ui/format-moment.ts";
import { Notice } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { closeSafekeeping } from "./backup-actions.ts";
import styles from "./dialogs.module.css";
import { openPersona, useShelf } from "./shelf-store.ts";

async function adopt(file: string): Promise<void> {
  const { id, conflictsWith } = await invoke("library.adoptCopy", { file });
  closeSafekeeping();
  openPersona(id);
  if (conflictsWith) openMerge([conflictsWith, id]);
  else toast("The copy is on the shelf.");
}

function CopyRow({ copy }: { copy: ConflictCopy }): ReactElement {
  const { file } = copy;
  const [about, label, run] =
    copy.error !== undefined
      ? [copy.error, "Show file", () => invoke("library.reveal", { damagedFile: file })]
      : copy.isSame
        ? ["It adds nothing to the persona.", "Remove copy", () => invoke("library.adoptCopy", { file })]
        : [
            `Edited ${formatMoment(copy.updatedAt)}`,
            copy.canMerge ? "Merge…" : "Add to shelf",
            () => adopt(file),
          ];
  return (
    <li className={styles.damaged}>
      <div className={styles.finding}>
        <bdi className={styles.subject}>
          {copy.error === undefined ? displayName(copy.name) : "A copy that cannot be read"}
        </bdi>
        <p className={styles.quiet}>{about}</p>
        <code className={styles.quiet}>{file}</code>
      </div>
      <Button size="sm" onClick={() => attempt<unknown>(run)}>
        {label}
      </Button>
    </li>
  );
}

export function ConflictCopiesDialog(): ReactElement {
  const files = useShelf(({ overview }) => overview?.conflictCopies);
  const ask = useCallback(async () => (files?.length ? invoke("library.conflictCopies") : []), [files]);
  const { value: copies, error } = useAnswer(ask);
  return (
    <Dialog
      title="Sync conflicts"
      description="A persona was changed in two places, and your sync program kept both files. Nothing is lost."
      onClose={closeSafekeeping}
    >
      {error && <Notice tone="danger">{error}</Notice>}
      {copies?.length === 0 && <p className={styles.quiet}>No conflict is left.</p>}
      <ul className={styles.stack}>
        {copies?.map((copy) => (
          <CopyRow key={copy.file} copy={copy} />
        ))}
      </ul>
    </Dialog>
  );
}
