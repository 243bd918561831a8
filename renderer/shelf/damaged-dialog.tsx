import type { ReactElement } from "react";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./dialogs.module.css";
import { closeDialog, useShelf } from "./shelf-store.ts";

export function DamagedDialog(): ReactElement {
  const damaged = useShelf(({ overview }) => overview?.damaged) ?? [];
  const isAllNewer = damaged.length > 0 && damaged.every(({ isNewer }) => isNewer);
  return (
    <Dialog
      title={isAllNewer ? "Newer records" : "Damaged records"}
      description={
        isAllNewer
          ? "A newer Persona Studio saved these. They are left untouched, and return to the shelf once you update the app."
          : "These files could not be read, and are left untouched. Mend one in a text editor or restore a backup, and it returns to the shelf."
      }
      onClose={closeDialog}
    >
      {!damaged.length && <p className={styles.quiet}>Every record can be read again.</p>}
      <ul className={styles.stack}>
        {damaged.map(({ file, reason }) => (
          <li key={file} className={styles.damaged}>
            <div>
              <code>{file}</code>
              <p className={styles.quiet}>{reason}</p>
            </div>
            <Button size="sm" onClick={() => attempt(() => invoke("library.reveal", { damagedFile: file }))}>
              Show file
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
