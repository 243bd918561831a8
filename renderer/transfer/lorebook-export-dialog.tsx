import { type ReactElement, useCallback, useState } from "react";
import type { SavedExport } from "../../shared/reports/export-plan.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { TargetList } from "./destinations.tsx";
import styles from "./export-dialog.module.css";
import { NextSteps } from "./export-dialog.tsx";
import { LossList } from "./loss-list.tsx";
import { closeTransfer } from "./transfer-store.ts";

export default function LorebookExportDialog({ id, name }: { id: string; name: string }): ReactElement {
  const [chosen, setChosen] = useState<string>();
  const [isSaving, setSaving] = useState(false);
  const [saved, setSaved] = useState<SavedExport | null>();
  const choices = useAnswer(useCallback(() => invoke("lorebook.targets", { id }), [id]));
  const targets = choices.value ?? [];
  const choice = targets.find((target) => target.id === chosen) ?? targets[0];
  const target = choice?.id ?? "";
  const planned = useAnswer(
    useCallback(
      async () => (target ? { target, ...(await invoke("lorebook.plan", { id, target })) } : undefined),
      [id, target],
    ),
  );
  // The losses on show must be those of the file that Save would write.
  const plan = planned.value?.target === target ? planned.value : undefined;
  const error = choices.error ?? planned.error;
  if (saved) return <NextSteps saved={saved} label={choice?.label} />;

  async function save(): Promise<void> {
    setSaving(true);
    setSaved(await attempt(() => invoke("lorebook.export", { id, target })));
    setSaving(false);
  }

  const footer = (
    <>
      <Button onClick={closeTransfer}>Cancel</Button>
      <Button variant="primary" busy={isSaving} disabled={!plan} onClick={save}>
        Save…
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Export ${name}`}
      size="lg"
      className={styles.short}
      footer={footer}
      onClose={closeTransfer}
    >
      <div className={styles.columns}>
        <TargetList targets={targets} chosen={target} onChoose={setChosen} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section aria-label="What the export holds" className={styles.plan} tabIndex={0}>
          <header>
            <h3>{choice?.label}</h3>
            <p>{choice?.summary}</p>
            <p className={styles.fileNames}>
              <bdi>{plan?.fileName}</bdi>
            </p>
          </header>
          {error && <Notice tone="danger">{error}</Notice>}
          {plan && <LossList report={plan.losses} isMany={false} />}
          {plan?.losses.length === 0 && <Notice tone="success">Nothing is lost.</Notice>}
        </section>
      </div>
    </Dialog>
  );
}
