import { lowerFirst } from "es-toolkit";
import { History } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useState } from "react";
import type { Version, VersionReason } from "../../shared/library/history.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { isMature } from "../../shared/persona/rating.ts";
import { invoke } from "../bridge.ts";
import { editWhole, useDraft } from "../editor/draft-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { ChangeCard, Legend } from "./change-card.tsx";
import styles from "./history.module.css";
import { changesBetween } from "./version-changes.ts";
import { versionLabels } from "./version-labels.ts";

const REASONS: Record<VersionReason, string> = {
  edit: "Before an edit",
  import: "Before a newer import",
  restore: "Before a restore",
  merge: "Before a merge",
  send: "In the app, before a send",
};

interface VersionListProps {
  versions: Version[];
  chosen: Version;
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

export default function HistoryDialog({
  id,
  onClose,
}: {
  id: string;
  onClose: () => void;
}): ReactElement | null {
  const present = useDraft((state) => state.whole);
  const [versions, setVersions] = useState<Version[]>();
  const [chosenId, setChosenId] = useState<string>();
  const reload = useCallback(async () => setVersions(await invoke("history.list", { id })), [id]);
  useEffect(() => {
    void attempt(reload);
  }, [reload]);
  if (!versions || !present) return null;

  const chosen = versions.find((version) => version.id === chosenId) ?? versions[0];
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
  const restore = async (what: string, change: (draft: PersonaDraft) => PersonaDraft): Promise<void> => {
    setChosenId(chosen.id);
    await invoke("history.keep", { id });
    editWhole(change);
    await reload();
    toast(`Restored ${what}. What it replaced is in the history.`);
  };
  const changes = changesBetween(chosen.draft, present);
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
          {changes.map((change) => (
            <ChangeCard
              key={change.key}
              change={change}
              sides={["Then", "Now"]}
              isMature={isMature(present.body) || isMature(chosen.draft.body)}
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
        </div>
      </div>
    </Dialog>
  );
}
