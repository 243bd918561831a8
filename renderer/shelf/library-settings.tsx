import { ArchiveRestore, CalendarClock, FolderOpen, PackageCheck, ShieldCheck } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { DAILY_BACKUPS_KEPT } from "../../shared/library/safekeeping.ts";
import { countOf } from "../../shared/library/wording.ts";
import { useWork } from "../actions/work-store.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { Switch } from "../ui/toggles.tsx";
import {
  backUpLibrary,
  loadDailyBackup,
  restoreLibrary,
  showSafekeeping,
  useSafekeeping,
} from "./backup-actions.ts";
import styles from "./dialogs.module.css";
import { setPreferences, useShelf } from "./shelf-store.ts";

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

function DailyBackupSetting(): ReactElement {
  const { folder, days = [], problem } = useSafekeeping(({ daily }) => daily) ?? {};
  useEffect(() => void attempt(loadDailyBackup), []);
  const last = days.at(-1);
  const retry = (
    <Button size="sm" onClick={() => attempt(() => invoke("dailyBackup.retry"))}>
      Try again
    </Button>
  );
  return (
    <section className={styles.setting}>
      <h3>Daily backup</h3>
      {folder ? (
        <p>
          The last {DAILY_BACKUPS_KEPT} are kept in <code>{folder}</code>.{" "}
          {last ? `The newest is from ${day.format(new Date(last))}.` : "There is none yet."}
        </p>
      ) : (
        <p>
          Off. Choose a folder, best on another disk, and the studio backs up there each day that you use it
          and keeps the last {DAILY_BACKUPS_KEPT}.
        </p>
      )}
      {problem && (
        <Notice tone="warning" action={retry}>
          {problem}
        </Notice>
      )}
      <div className={styles.actions}>
        <Button icon={CalendarClock} onClick={() => attempt(() => invoke("dailyBackup.choose"))}>
          {folder ? "Change folder…" : "Choose a folder…"}
        </Button>
        {folder && <Button onClick={() => attempt(() => invoke("dailyBackup.turnOff"))}>Turn off</Button>}
      </div>
    </section>
  );
}

export function LibrarySettings(): ReactElement {
  const overview = useShelf((state) => state.overview);
  const blurMature = useShelf((state) => state.blurMature);
  const work = useWork();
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
        <div className={styles.actions}>
          <Button
            icon={PackageCheck}
            busy={work.includes("Backing up")}
            onClick={() => attempt(backUpLibrary)}
          >
            Back up library…
          </Button>
          <Button
            icon={ArchiveRestore}
            busy={work.includes("Restoring")}
            disabled={Boolean(overview?.readOnly)}
            onClick={() => attempt(restoreLibrary)}
          >
            Restore from backup…
          </Button>
        </div>
      </section>
      <DailyBackupSetting />
      <section className={styles.setting}>
        <h3>Location</h3>
        <p>
          {countOf(overview?.total ?? 0)}, as plain files in <code>{overview?.home}</code>
        </p>
        <div className={styles.actions}>
          <Button icon={FolderOpen} onClick={() => attempt(() => invoke("library.reveal", {}))}>
            Show in file manager
          </Button>
          <Button icon={ShieldCheck} onClick={() => showSafekeeping({ kind: "check" })}>
            Check library
          </Button>
        </div>
      </section>
    </>
  );
}
