import { type ReactElement, useState } from "react";
import { countOfEntries } from "../../shared/library/wording.ts";
import { newEntry } from "../../shared/lorebook/entry.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { offerToUndoEdit } from "../editor/offer-undo.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { useLorebookChoice } from "../lorebooks/persona/new-entry-fields.tsx";
import { linkingIn, performLoreStep } from "../lorebooks/persona/persona-lore.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import { withIsolatedMacros } from "../ui/word-diff.tsx";
import styles from "./assist.module.css";
import { type ReviewProps, setTaken } from "./review-props.ts";
import { finishRun } from "./run-store.ts";
import { StepBody } from "./step-frame.tsx";

export function EntriesReview({
  id,
  run,
  proposal: { entries },
  notes,
  otherWays,
}: ReviewProps): ReactElement {
  const choice = useLorebookChoice(useSettledDraft());
  const [isBusy, setBusy] = useState(false);
  const taken = entries.filter(({ title }) => !run.declined.includes(title));

  async function add(lorebook: { id?: string; name: string }): Promise<void> {
    setBusy(true);
    await performLoreStep({
      lorebook,
      entries: taken.map((entry) => newEntry(entry)),
      change: linkingIn(run.variant),
    }).finally(() => setBusy(false));
    finishRun(id);
    offerToUndoEdit(`Added ${countOfEntries(taken.length)} to ${lorebookName(lorebook)}.`);
  }

  const footer = (
    <>
      {choice?.fields}
      <div className={styles.row}>
        <Button
          variant="primary"
          busy={isBusy}
          disabled={!taken.length || !choice?.isComplete}
          onClick={() => choice && attempt(() => add(choice.lorebook))}
        >
          Add {countOfEntries(taken.length)}
        </Button>
        {otherWays}
      </div>
    </>
  );
  return (
    <StepBody footer={footer}>
      {notes}
      <p className={styles.quiet} tabIndex={-1} data-first>
        {entries.length
          ? "Each is sent when a chat mentions one of its keys."
          : "The model has no new entry to propose."}
      </p>
      {entries.map(({ title, keys, content }) => (
        <div key={title} className={styles.card}>
          <Checkbox
            label={<strong>{title}</strong>}
            hint={keys.join(", ")}
            checked={!run.declined.includes(title)}
            onChange={(isOn) => setTaken(run, [title], isOn)}
          />
          <p dir="auto" className={styles.prose}>
            {withIsolatedMacros(content)}
          </p>
        </div>
      ))}
    </StepBody>
  );
}
