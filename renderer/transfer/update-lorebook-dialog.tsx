import type { ReactElement } from "react";
import styles from "../merge/conflict.module.css";
import { FirstFew } from "./openable.tsx";
import { type UpdateDialogProps, UpdateQuestion } from "./update-question.tsx";

const MOST_LISTED = 12;

/** What updating a lorebook from another copy of it would do, and the choices that it needs. */
export function UpdateLorebookDialog({
  entry: { file, lorebook },
  ...asking
}: UpdateDialogProps): ReactElement {
  const { name, isLikeness, conflicts = [], changes = [] } = lorebook ?? {};
  const promise = "Update merges it with yours, entry by entry, and keeps your present version in History.";
  return (
    <UpdateQuestion
      {...asking}
      title={
        isLikeness ? `Looks like your lorebook ${name}. Is it the same one?` : `Update the lorebook ${name}`
      }
      description={`From ${file.name}. ${promise} Keep both adds it as a lorebook of its own.`}
      conflicts={conflicts}
    >
      {changes.length > 0 && (
        <section aria-label="Merges on its own" className={styles.section}>
          <header>
            <h3>Merges on its own</h3>
          </header>
          <FirstFew items={changes} most={MOST_LISTED} />
        </section>
      )}
    </UpdateQuestion>
  );
}
