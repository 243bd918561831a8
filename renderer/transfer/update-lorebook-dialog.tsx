import type { ReactElement } from "react";
import styles from "../merge/conflict.module.css";
import { ConflictDialog } from "../merge/conflict-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { FirstFew } from "./openable.tsx";
import type { UpdateDialogProps } from "./update-dialog.tsx";

const MOST_LISTED = 12;

/** What updating a lorebook from another copy of it would do, and the choices that it needs. */
export function UpdateLorebookDialog({
  entry: { file, lorebook },
  busyWith,
  onChoose,
  onClose,
  sides,
  onChange,
}: UpdateDialogProps): ReactElement {
  const { name, isLikeness, conflicts = [], changes = [] } = lorebook ?? {};
  const promise = "Update merges it with yours, entry by entry, and keeps your present version in History.";
  return (
    <ConflictDialog
      title={
        isLikeness ? `Looks like your lorebook ${name}. Is it the same one?` : `Update the lorebook ${name}`
      }
      description={`From ${file.name}. ${promise} Keep both adds it as a lorebook of its own.`}
      names={{ ours: "Mine", theirs: "Theirs" }}
      conflicts={conflicts}
      sides={sides}
      onChange={onChange}
      otherButtons={
        <>
          <Button variant="ghost" onClick={onClose}>
            Not now
          </Button>
          <Button busy={busyWith === "keep-both"} onClick={() => onChoose("keep-both")}>
            Keep both
          </Button>
        </>
      }
      applyLabel="Update"
      isBusy={busyWith === "update"}
      onApply={() => onChoose("update")}
      onClose={onClose}
    >
      {changes.length > 0 && (
        <section aria-label="Merges on its own" className={styles.section}>
          <header>
            <h3>Merges on its own</h3>
          </header>
          <FirstFew items={changes} most={MOST_LISTED} />
        </section>
      )}
    </ConflictDialog>
  );
}
