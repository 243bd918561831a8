import { isEqual } from "es-toolkit";
import { type ReactElement, useCallback, useState } from "react";
import { invoke } from "../bridge.ts";
import { type ChosenSides, ConflictDialog } from "../merge/conflict-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { usePictureUrl } from "../ui/use-picture-url.ts";
import { type Connected, closeConnectionDialog } from "./connections-store.ts";
import { freeSharers, reportSync, runSync } from "./sync-actions.ts";
import { useTask } from "./use-task.ts";
import { subjectOf } from "./wording.ts";

interface SettleDialogProps {
  connection: Connected;
  persona: string;
  link: string;
}

/** The journal holds no text, so the conflict is worked out afresh from both sides as they are now. */
export function SettleDialog({
  connection: { id, title, troubles },
  persona,
  link,
}: SettleDialogProps): ReactElement {
  const present = troubles.find((each) => each.link === link);
  // It goes on naming what it was about while the journal catches up with the choice.
  const [trouble, setTrouble] = useState(present);
  if (present?.state === "conflict" && present !== trouble) setTrouble(present);
  const [request, setRequest] = useState({ connection: id, only: { persona, link } });
  const [sides, setSides] = useState<ChosenSides>({});
  const task = useTask();
  const { value, error } = useAnswer(
    useCallback(async () => {
      const [result] = await invoke("connections.sync", { ...request, dryRun: true });
      if (result?.outcome === "failed") throw new Error(result.notes[0]);
      const conflicts = result?.conflicts ?? [];
      const needsPicture = conflicts.some(({ kind }) => kind === "portrait");
      const copy = { connection: request.connection, ...request.only };
      return { conflicts, picture: needsPicture ? await invoke("connections.picture", copy) : undefined };
    }, [request]),
  );

  async function settle(): Promise<void> {
    const results = await runSync({ ...request, sides: { [link]: sides } });
    const [result] = results;
    if (result?.outcome === "failed" && !result.isWaiting) throw new Error(result.notes[0]);
    if (result?.outcome === "conflict") {
      setRequest({ ...request });
      throw new Error(
        isEqual(result.lorebooks, trouble?.lorebooks)
          ? "One side has changed again meanwhile. Choose once more."
          : "That is settled, but there is more to choose.",
      );
    }
    closeConnectionDialog();
    reportSync(results);
    void attempt(() => freeSharers(id, link, trouble?.lorebooks));
  }

  return (
    <ConflictDialog
      title={`${trouble ? subjectOf(trouble) : "This persona"} changed here and in ${title}`}
      description="Both sides get what you choose, and what it replaces goes to History."
      names={{ ours: "Mine", theirs: `In ${title}` }}
      conflicts={value?.conflicts}
      error={error ?? task.error}
      theirPicture={usePictureUrl(value?.picture)}
      sides={sides}
      onChange={setSides}
      lead={
        value?.conflicts.length === 0 && (
          <Notice>The two no longer disagree, so there is nothing to choose.</Notice>
        )
      }
      otherButtons={<Button onClick={closeConnectionDialog}>Later</Button>}
      applyLabel="Settle"
      isBusy={task.isBusy}
      onApply={() => task.run(settle)}
      onClose={closeConnectionDialog}
    />
  );
}
