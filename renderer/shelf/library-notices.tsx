import { ChevronRight, TriangleAlert } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { useCommand } from "../actions/commands.ts";
import { useWork } from "../actions/work-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { Spinner } from "../ui/meter.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { followDailyBackup, showSafekeeping, useSafekeeping } from "./backup-actions.ts";
import styles from "./shelf.module.css";
import { showDialog, useShelf } from "./shelf-store.ts";

const SafekeepingDialogs = onDemand(() => import("./safekeeping-dialogs.tsx"));

function Warning({ text, onClick }: { text: string; onClick: () => void }): ReactElement {
  return (
    <button type="button" className={styles.damage} onClick={onClick}>
      <TriangleAlert size={15} aria-hidden />
      <span>{text}</span>
      <ChevronRight size={15} aria-hidden />
    </button>
  );
}

/** What needs the user's attention in the library as a whole, at the foot of the shelf. */
export function LibraryNotices(): ReactElement {
  const overview = useShelf((state) => state.overview);
  const { daily, dialog } = useSafekeeping();
  const job = useWork((labels) => labels.find((label) => label === "Backing up" || label === "Restoring"));
  useEffect(followDailyBackup, []);
  useCommand("check-library", () => showSafekeeping({ kind: "check" }));
  const { damaged = [], conflictCopies = [], unfinishedRestore: file } = overview ?? {};
  return (
    <>
      {file && !job && (
        <Warning
          text="A restore did not finish"
          onClick={() => showSafekeeping({ kind: "unfinished-restore", file })}
        />
      )}
      {daily?.problem && (
        <Warning text="The daily backup needs a look" onClick={() => openSettings("library")} />
      )}
      {conflictCopies.length > 0 && (
        <Warning
          text={countOf(conflictCopies.length, "sync conflict")}
          onClick={() => showSafekeeping({ kind: "conflict-copies" })}
        />
      )}
      {damaged.length > 0 && (
        <Warning
          text={countOf(
            damaged.length,
            damaged.every(({ isNewer }) => isNewer) ? "newer record" : "damaged record",
          )}
          onClick={() => showDialog({ kind: "damaged" })}
        />
      )}
      {job && (
        <p role="status" className={styles.job}>
          <Spinner />
          {job}…
        </p>
      )}
      {dialog && <SafekeepingDialogs dialog={dialog} />}
    </>
  );
}
