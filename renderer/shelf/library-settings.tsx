import { ArchiveRestore, FolderOpen, PackageCheck } from "lucide-react";
import type { ReactElement } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import { Switch } from "../ui/toggles.tsx";
import { backUpLibrary, restoreLibrary } from "./backup-actions.ts";
import styles from "./dialogs.module.css";
import { setPreferences, useShelf } from "./shelf-store.ts";

export function LibrarySettings(): ReactElement {
  const overview = useShelf((state) => state.overview);
  const blurMature = useShelf((state) => state.blurMature);
  const job = useShelf((state) => state.job);
  return (
    <>
      <Switch
        label="Blur mature portraits"
        hint="For personas rated mature or explicit."
        checked={blurMature}
        onChange={(checked) => setPreferences({ blurMature: checked })}
      />
      <section className={styles.setting}>
        <h3>Backup</h3>
        <p>
          One file holds every persona with its portrait, history and lorebooks. Restoring merges it in and
          loses nothing. Settings, and image folders outside the library, are not included.
        </p>
        <div>
          <Button icon={PackageCheck} busy={job === "backup"} onClick={() => attempt(backUpLibrary)}>
            Back up library…
          </Button>
          <Button
            icon={ArchiveRestore}
            busy={job === "restore"}
            disabled={Boolean(overview?.readOnly)}
            onClick={() => attempt(restoreLibrary)}
          >
            Restore from backup…
          </Button>
        </div>
      </section>
      <section className={styles.setting}>
        <h3>Location</h3>
        <p>
          {countOf(overview?.total ?? 0)}, as plain files in <code>{overview?.home}</code>
        </p>
        <div>
          <Button icon={FolderOpen} onClick={() => attempt(() => invoke("library.reveal", {}))}>
            Show in file manager
          </Button>
        </div>
      </section>
    </>
  );
}
