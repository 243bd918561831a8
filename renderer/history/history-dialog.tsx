import { lowerFirst } from "es-toolkit";
import { History } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useMemo, useState } from "react";
import type { Version, VersionReason } from "../../shared/library/history.ts";
import { formatNumber } from "../../shared/library/wording.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import type { Change } from "./change.ts";
import { ChangeCard, Legend } from "./change-card.tsx";
import styles from "./history.module.css";
import { versionLabels } from "./version-labels.ts";

const REASONS: Record<VersionReason, string> = {
  edit: "Before an edit",
  import: "Before a newer import",
  sync: "Before a change from an app",
  restore: "Before a restore",
  merge: "Before a merge",
  send: "In the app, before a send",
};

interface VersionListProps {
  versions: Version<unknown>[];
  chosen: Version<unknown>;
  onChoose: (id: string) => void;
}

function VersionList({ versions, chosen, onChoose }: VersionListProps): ReactElement {
  const labels = versionLabels(versions.map(({ savedAt }) => savedAt));
  return (
    <div role="radiogroup" aria-label="Versions" className={styles.versions}>
      {versions.map(({ id, savedAt, reason }, at) => (
        <label key={id}>
          <input
            type="radio"
            name="version"
            className="visually-hidden"
            checked={id === chosen.id}
            onChange={() => onChoose(id)}
          />
          <time dateTime={savedAt}>{labels[at]}</time>
          <span>{REASONS[reason]}</span>
        </label>
      ))}
    </div>
  );
}

/** What a kind of record brings to its history. */
export interface HistoryKind<Draft> {
  list(id: string): Promise<Version<Draft>[]>;
  /** Keeps the saved draft as a version. */
  keep(id: string): Promise<void>;
  edit(change: (present: Draft) => Draft): void;
  changesBetween(version: Draft, present: Draft): Change<Draft>[];
  isMature?(draft: Draft): boolean;
}

interface HistoryDialogProps<Draft> {
  kind: HistoryKind<Draft>;
  id: string;
  present: Draft | null;
  onClose: () => void;
}

/** A bulk edit can change thousands of entries. */
const CHANGES_A_PAGE = 50;

export function HistoryDialog<Draft>({
  kind,
  id,
  present,
  onClose,
}: HistoryDialogProps<Draft>): ReactElement | null {
  const [versions, setVersions] = useState<Version<Draft>[]>();
  const [shown, setShown] = useState(CHANGES_A_PAGE);
  const [chosenId, setChosenId] = useState<string>();
  const [error, setError] = useState<string>();
  const reload = useCallback(async () => setVersions(await kind.list(id)), [kind, id]);
  useEffect(() => {
    reload().catch((failure) => setError(messageOf(failure)));
  }, [reload]);
  const chosen = versions?.find((version) => version.id === chosenId) ?? versions?.[0];
  const changes = useMemo(
    () => (chosen && present ? kind.changesBetween(chosen.draft, present) : []),
    [kind, chosen, present],
  );
  if (error) {
    return (
      <Dialog title="Version history" onClose={onClose}>
        <Notice tone="danger">{error}</Notice>
      </Dialog>
    );
  }
  if (!versions || !present) return null;
  if (!chosen) {
    return (
      <Dialog title="Version history" onClose={onClose}>
        <EmptyState icon={History} title="No earlier versions yet">
          The studio keeps one for each stretch of writing, and before anything large is deleted or replaced.
        </EmptyState>
      </Dialog>
    );
  }

  /** The present text becomes a version first, so a restore can itself be taken back. */
  const restore = async (what: string, change: (draft: Draft) => Draft): Promise<void> => {
    setChosenId(chosen.id);
    await kind.keep(id);
    kind.edit(change);
    await reload();
    toast(`Restored ${what}. What it replaced is in the history.`);
  };
  const footer = (
    <>
      <Legend removed="Only in this version" added="Added since" />
      <Button onClick={onClose}>Close</Button>
      <Button
        variant="primary"
        disabled={!changes.length}
        onClick={() => attempt(() => restore("the version", () => chosen.draft).then(onClose))}
      >
        Restore this version
      </Button>
    </>
  );
  return (
    <Dialog size="lg" title="Version history" className={styles.dialog} footer={footer} onClose={onClose}>
      <div className={styles.columns}>
        <VersionList versions={versions} chosen={chosen} onChoose={setChosenId} />
        <div className={styles.changes}>
          {!changes.length && <p className={styles.same}>This version is the same as the present one.</p>}
          {changes.slice(0, shown).map((change) => (
            <ChangeCard
              key={change.key}
              change={change}
              sides={["Then", "Now"]}
              isMature={[present, chosen.draft].some((draft) => kind.isMature?.(draft))}
              action={{
                label: "Restore",
                run: () =>
                  attempt(() =>
                    restore(
                      change.label.includes("“") ? lowerFirst(change.label) : `“${change.label}”`,
                      change.restore,
                    ),
                  ),
              }}
            />
          ))}
          {changes.length > shown && (
            <Button onClick={() => setShown(shown + CHANGES_A_PAGE)}>
              Show more ({formatNumber(changes.length - shown)} left)
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
