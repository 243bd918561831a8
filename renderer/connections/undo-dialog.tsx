import { type ReactElement, useCallback, useState } from "react";
import type { Named } from "../../shared/ipc/connections.ts";
import type { SyncChange } from "../../shared/sync/journal.ts";
import { invoke } from "../bridge.ts";
import { type ChosenSides, ConflictDialog } from "../merge/conflict-dialog.tsx";
import { QuietChanges } from "../merge/quiet-changes.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { type Connected, closeConnectionDialog, refreshConnections } from "./connections-store.ts";
import { reportSync, runSync } from "./sync-actions.ts";
import { useTask } from "./use-task.ts";

interface UndoDialogProps {
  connection: Connected;
  change: Named<SyncChange>;
}

const cancel = <Button onClick={closeConnectionDialog}>Cancel</Button>;

async function undo({ connection, change }: UndoDialogProps, sides: ChosenSides = {}): Promise<void> {
  await invoke("connections.undo", { connection: connection.id, change: change.id, sides });
  await refreshConnections();
  closeConnectionDialog();
  toast(`Undid the change to ${change.name}.`);
}

/** An undo is for the apps too, so it does not wait for the next sync. */
async function passOn(persona: string): Promise<void> {
  const results = await runSync({ only: { persona }, onlyStarted: true });
  if (results.some(({ outcome, isWaiting }) => isWaiting || outcome === "conflict" || outcome === "failed"))
    reportSync(results);
}

function UndoEdit(props: UndoDialogProps): ReactElement {
  const {
    connection: { id, title },
    change,
  } = props;
  const [sides, setSides] = useState<ChosenSides>({});
  const task = useTask();
  const { value: preview, error } = useAnswer(
    useCallback(
      () => invoke("connections.lookAtUndo", { connection: id, change: change.id }),
      [id, change.id],
    ),
  );
  return (
    <ConflictDialog
      title={`Undo what ${change.kind === "sent" ? "went to" : "came from"} ${title}?`}
      description={`The change to ${change.name} is taken back here and in its linked apps. Later edits stay.`}
      names={{ ours: "As it is now", theirs: "As it was before" }}
      allNames={{ ours: "All as now", theirs: "All as before" }}
      conflicts={preview?.conflicts}
      error={error ?? task.error}
      sides={sides}
      onChange={setSides}
      otherButtons={cancel}
      applyLabel="Undo the change"
      isBusy={task.isBusy}
      onApply={() =>
        task.run(() => undo(props, sides).then(() => void attempt(() => passOn(change.persona))))
      }
      onClose={closeConnectionDialog}
    >
      {preview && <QuietChanges preview={preview} whenNone="No text changes." />}
      {preview?.isRefiled && <p>Its tags or folder go back to what they were.</p>}
    </ConflictDialog>
  );
}

function UndoLink(props: UndoDialogProps): ReactElement {
  const {
    connection: { title },
    change: { kind, name },
  } = props;
  const task = useTask();
  const [question, answer] =
    kind === "added"
      ? [`Move ${name} to the trash?`, "Move to trash"]
      : [`Unlink ${name} from ${title}?`, "Unlink"];
  const footer = (
    <>
      {cancel}
      <Button variant="primary" busy={task.isBusy} onClick={() => task.run(() => undo(props))}>
        {answer}
      </Button>
    </>
  );
  return (
    <Dialog
      title={question}
      description={`The copy in ${title} is no longer kept in step. It stays there, as the studio deletes nothing in an app.`}
      size="sm"
      footer={footer}
      onClose={closeConnectionDialog}
    >
      {task.error && <Notice tone="danger">{task.error}</Notice>}
    </Dialog>
  );
}

export function UndoDialog(props: UndoDialogProps): ReactElement {
  return ["added", "made"].includes(props.change.kind) ? <UndoLink {...props} /> : <UndoEdit {...props} />;
}
