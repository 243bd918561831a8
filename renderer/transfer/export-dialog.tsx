import { Copy, FolderOpen, Send } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { countOf, displayName } from "../../shared/library/wording.ts";
import type { SavedExport, TargetChoice } from "../../shared/reports/export-plan.ts";
import { type ExportOffers, NO_OFFERS } from "../../shared/reports/export-plan.ts";
import { invoke } from "../bridge.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { copyText, openSend } from "./actions.ts";
import styles from "./export-dialog.module.css";
import { LossList } from "./loss-list.tsx";
import { Offers } from "./offers.tsx";
import { FirstFew } from "./openable.tsx";
import { closeTransfer, type VariantName } from "./transfer-store.ts";

const MOST_NAMED = 3;

function fileList(names: string[]): string {
  return names.length > MOST_NAMED ? countOf(names.length, "file") : names.join(", ");
}

interface TargetListProps {
  targets: TargetChoice[];
  chosen: string;
  onChoose: (id: string) => void;
}

function TargetList({ targets, chosen, onChoose }: TargetListProps): ReactElement {
  return (
    <div role="radiogroup" aria-label="Export as" className={styles.targets}>
      {targets.map(({ id, label, group }, index) => (
        <label
          key={id}
          className={styles.target}
          data-starts-group={index > 0 && group !== targets[index - 1]?.group}
        >
          <input type="radio" name="target" checked={id === chosen} onChange={() => onChoose(id)} />
          {label}
        </label>
      ))}
    </div>
  );
}

function Warnings({ refusals, cautions }: { refusals: string[]; cautions: string[] }): ReactElement {
  return (
    <>
      {refusals.length > 0 && (
        <Notice tone="danger">
          <FirstFew items={refusals} most={MOST_NAMED} />
        </Notice>
      )}
      {cautions.length > 0 && (
        <Notice tone="warning">
          <FirstFew items={cautions} most={MOST_NAMED} />
        </Notice>
      )}
    </>
  );
}

function NextSteps({ saved, label }: { saved: SavedExport; label?: string }): ReactElement {
  const footer = (
    <>
      <Button icon={FolderOpen} onClick={() => attempt(() => invoke("export.reveal"))}>
        Show in folder
      </Button>
      <Button variant="primary" onClick={closeTransfer}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Exported: ${label}`}
      description={`Saved ${fileList(saved.fileNames)} in ${saved.folder}`}
      footer={footer}
      onClose={closeTransfer}
    >
      <div className={styles.warnings}>
        <Warnings {...saved} />
      </div>
      <ol className={styles.steps} aria-label="Next steps">
        {saved.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </Dialog>
  );
}

export default function ExportDialog({
  ids,
  firstTarget,
  variant,
}: {
  ids: string[];
  firstTarget?: string;
  variant?: VariantName;
}): ReactElement {
  const [target, setTarget] = useState(firstTarget ?? lensFor(useShelf.getState().lens).target);
  const [options, setOptions] = useState<ExportOffers & { variant?: string }>({
    ...NO_OFFERS,
    variant: variant?.id,
  });
  const [isSaving, setSaving] = useState(false);
  const [saved, setSaved] = useState<SavedExport | null>();
  const choices = useAnswer(useCallback(() => invoke("export.targets", { ids }), [ids]));
  const planned = useAnswer(
    useCallback(
      async () => ({ target, plan: await invoke("export.plan", { ids, target, options }) }),
      [ids, target, options],
    ),
  );
  const { names = [], targets = [] } = choices.value ?? {};
  const choice = targets.find(({ id }) => id === target);
  // The losses on show must be those of the file that Save would write.
  const plan = planned.value?.target === target ? planned.value.plan : undefined;
  const error = choices.error ?? planned.error;
  if (saved) return <NextSteps saved={saved} label={choice?.label} />;

  async function save(): Promise<void> {
    setSaving(true);
    setSaved(await attempt(() => invoke("export.save", { ids, target, options })));
    setSaving(false);
  }

  const [only, ...others] = ids;
  const footer = (
    <>
      <div className={styles.otherWays}>
        {only && !others.length && (
          <Button variant="ghost" icon={Copy} onClick={() => attempt(() => copyText(only))}>
            Copy text
          </Button>
        )}
        <Button variant="ghost" icon={Send} onClick={() => attempt(() => openSend(ids))}>
          Send to SillyTavern…
        </Button>
      </div>
      <Button onClick={closeTransfer}>Cancel</Button>
      <Button variant="primary" busy={isSaving} disabled={!plan?.fileNames.length} onClick={save}>
        Save…
      </Button>
    </>
  );
  const subject = others.length ? countOf(ids.length) : choices.value && displayName(names[0] ?? "");
  return (
    <Dialog
      title={`Export ${subject ?? ""}${variant ? ` (${variant.name})` : ""}`}
      size="lg"
      className={styles.dialog}
      footer={footer}
      onClose={closeTransfer}
    >
      <div className={styles.columns}>
        <TargetList targets={targets} chosen={target} onChoose={setTarget} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section aria-label="What the export holds" className={styles.plan} tabIndex={0}>
          {choice && (
            <header>
              <h3>{choice.label}</h3>
              <p>{choice.summary}</p>
              <p className={styles.fileNames}>
                <bdi>{fileList(plan?.fileNames ?? [])}</bdi>
              </p>
            </header>
          )}
          {error && <Notice tone="danger">{error}</Notice>}
          {plan && (
            <>
              <Warnings refusals={plan.refused.map(({ message }) => message)} cautions={plan.cautions} />
              <Offers offers={plan.offers} options={options} onChange={setOptions} />
              <LossList report={plan.report} isMany={others.length > 0} />
            </>
          )}
        </section>
      </div>
    </Dialog>
  );
}
