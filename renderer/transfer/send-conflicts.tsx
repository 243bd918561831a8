import { type ReactElement, useCallback, useState } from "react";
import type { Grant } from "../../shared/ipc/declare.ts";
import { changedParts, type ExportOptions, type SendChange } from "../../shared/reports/export-plan.ts";
import { invoke } from "../bridge.ts";
import screen from "../merge/conflict.module.css";
import { type ChosenSides, ConflictDialog } from "../merge/conflict-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { usePictureUrl } from "../ui/use-picture-url.ts";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./send-dialog.module.css";

const QUIET = "Sent without a conflict";

interface SendConflictsProps {
  change: SendChange;
  token: Grant["token"];
  options: ExportOptions;
  earlier?: ChosenSides;
  /** With the sides to send by. This screen makes a plan of its own, so the caller has to plan again. */
  onClose: (sides: ChosenSides) => void;
}

export function SendConflicts({
  change: { id, key, name, conflicts },
  token,
  options,
  earlier = {},
  onClose,
}: SendConflictsProps): ReactElement {
  const [sides, setSides] = useState(earlier);
  const { value } = useAnswer(
    useCallback(async () => {
      // What is still sent when they win every conflict is what has none.
      const allTheirs = Object.fromEntries(conflicts.map((conflict) => [conflict.id, "theirs" as const]));
      const { changes } = await invoke("sillytavern.plan", {
        ids: [id],
        token,
        options,
        sides: { [key]: allTheirs },
      });
      const quiet = changes.find((change) => change.key === key && changedParts(change).length);
      return { quiet, picture: await invoke("sillytavern.picture", { key }) };
    }, [id, key, conflicts, token, options]),
  );
  const goBack = (): void => onClose(earlier);
  return (
    <ConflictDialog
      title={`${name} changed here and in SillyTavern`}
      description="Choose what SillyTavern gets. Your persona here stays as it is, and what you write over there goes to its History."
      names={{ ours: "Mine", theirs: "SillyTavern's" }}
      conflicts={conflicts}
      theirPicture={usePictureUrl(value?.picture)}
      sides={sides}
      onChange={setSides}
      otherButtons={<Button onClick={goBack}>Back</Button>}
      applyLabel="Continue"
      onApply={() => onClose({ ...earlier, ...sides })}
      onClose={goBack}
    >
      {value?.quiet && (
        <section aria-label={QUIET} className={screen.section}>
          <h3>{QUIET}</h3>
          <div className={`${styles.changes} ${styles.change}`}>
            <p className={styles.place}>Changes {changedParts(value.quiet).join(", ")}.</p>
            {value.quiet.before !== value.quiet.after && (
              <WordDiff before={value.quiet.before} after={value.quiet.after} />
            )}
          </div>
        </section>
      )}
    </ConflictDialog>
  );
}
