import { Copy, FolderOpen } from "lucide-react";
import { type ReactElement, useCallback, useMemo, useState } from "react";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { countOf, displayName } from "../../shared/library/wording.ts";
import type { ExportOptions, SavedExport } from "../../shared/reports/export-plan.ts";
import { DESIGNED_CARD, SHEET_MARKDOWN } from "../../shared/reports/friend-files.ts";
import { invoke } from "../bridge.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { DestinationChoice, FileChoice, SecondChoice } from "./destinations.tsx";
import { DirectWays } from "./direct-ways.tsx";
import styles from "./export-dialog.module.css";
import { FileView } from "./file-view.tsx";
import { LossList, LossReminder } from "./loss-list.tsx";
import { Offers } from "./offers.tsx";
import { FirstFew } from "./openable.tsx";
import { closeTransfer } from "./transfer-store.ts";
import {
  ALL_VARIANTS,
  choiceOnShow,
  ONLY_BASE,
  VariantChoice,
  variantOptions,
  WHOLE,
} from "./variant-choice.tsx";

const MOST_NAMED = 3;

/** All is no app, so it starts with what a friend would get. */
function targetOfLens(): string {
  const { id, target } = lensFor(useShelf.getState().lens);
  return id === "full" ? DESIGNED_CARD : target;
}

function fileList(names: string[]): string {
  return names.length > MOST_NAMED ? countOf(names.length, "file") : names.join(", ");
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

export function NextSteps({ saved, label }: { saved: SavedExport; label?: string }): ReactElement {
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
  firstVariant,
}: {
  ids: string[];
  firstTarget?: string;
  firstVariant?: string;
}): ReactElement {
  const [target, setTarget] = useState(firstTarget ?? targetOfLens());
  const [offered, setOffered] = useState<ExportOptions>({});
  const [chosen, choose] = useState(firstVariant === WHOLE ? undefined : firstVariant);
  const [isSaving, setSaving] = useState(false);
  const [saved, setSaved] = useState<SavedExport | null>();
  const choices = useAnswer(useCallback(() => invoke("export.targets", { ids }), [ids]));
  const { names = [], targets = [], variants } = choices.value ?? {};
  const choice = targets.find(({ id }) => id === target);
  const onlyOne = firstVariant === WHOLE ? ONLY_BASE : choiceOnShow(ids);
  const variant = chosen ?? (choice?.holdsVariants ? ALL_VARIANTS : onlyOne);
  const options = useMemo(() => ({ ...offered, ...variantOptions(variant) }), [offered, variant]);
  const isKnown = choices.value !== undefined;
  const planned = useAnswer(
    useCallback(
      async () => isKnown && { target, options, plan: await invoke("export.plan", { ids, target, options }) },
      [ids, target, options, isKnown],
    ),
  );
  // The losses on show must be those of the file that Save would write.
  const plan = planned.value && planned.value.target === target ? planned.value.plan : undefined;
  const isCurrent = planned.value && planned.value.options === options;
  const error = choices.error ?? planned.error;
  if (saved) return <NextSteps saved={saved} label={choice?.label} />;

  /** A yes to lorebooks for an app is no yes to them in a card that is shared. */
  function chooseTarget(id: string): void {
    setTarget(id);
    setOffered({ ...offered, withLorebooks: undefined });
  }

  async function save(): Promise<void> {
    setSaving(true);
    setSaved(await attempt(() => invoke("export.save", { ids, target, options })));
    setSaving(false);
  }

  const [only = "", ...others] = ids;
  async function copy(): Promise<void> {
    await invoke("export.copyFile", { id: only, target, options });
    toast("Copied.");
  }

  const canCopy =
    !others.length &&
    plan?.fileNames.length === 1 &&
    (choice?.destination === "paste" || target === SHEET_MARKDOWN);
  const isCopyFirst = canCopy && choice?.destination === "paste";
  const footer = (
    <>
      {plan && <LossReminder report={plan.report} />}
      <Button onClick={closeTransfer}>Cancel</Button>
      <Button
        variant={isCopyFirst ? "secondary" : "primary"}
        busy={isSaving}
        disabled={!isCurrent || !plan?.fileNames.length}
        onClick={save}
      >
        Save…
      </Button>
      {canCopy && (
        <Button variant={isCopyFirst ? "primary" : "secondary"} icon={Copy} onClick={() => attempt(copy)}>
          Copy text
        </Button>
      )}
    </>
  );
  const subject = others.length ? countOf(ids.length) : choices.value && displayName(names[0] ?? "");
  return (
    <Dialog
      title={`Export ${subject ?? ""}`}
      description="Where is it going?"
      size="xl"
      className={styles.dialog}
      footer={footer}
      onClose={closeTransfer}
    >
      {!choice && error && <Notice tone="danger">{error}</Notice>}
      {choice && (
        <div className={styles.steer}>
          <DestinationChoice targets={targets} chosen={choice} onChoose={chooseTarget} />
          <div className={styles.panes}>
            <div className={styles.side}>
              <SecondChoice targets={targets} chosen={choice} onChoose={chooseTarget} />
              <DirectWays
                ids={ids}
                destination={choice.destination}
                variants={variants}
                choice={chosen ?? onlyOne}
              />
            </div>
            <FileView ids={ids} target={target} options={options} />
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
            <section aria-label="What the export holds" className={styles.plan} tabIndex={0}>
              <header>
                <h3>{choice.label}</h3>
                <p>{choice.summary}</p>
                {others.length > 0 && (
                  <p className={styles.fileNames}>
                    <bdi>{fileList(plan?.fileNames ?? [])}</bdi>
                  </p>
                )}
              </header>
              <FileChoice targets={targets} chosen={choice} onChoose={chooseTarget} />
              <VariantChoice
                variants={variants}
                isMany={others.length > 0}
                holdsVariants={choice.holdsVariants}
                value={variant}
                onChange={choose}
              />
              {error && <Notice tone="danger">{error}</Notice>}
              {plan && (
                <>
                  <Warnings refusals={plan.refused.map(({ message }) => message)} cautions={plan.cautions} />
                  <Offers
                    ids={ids}
                    offers={plan.offers}
                    losses={plan.report}
                    options={offered}
                    onChange={setOffered}
                  />
                  {plan.lorebooks && (
                    <div className={styles.offers}>
                      <Checkbox
                        label={`Take ${plan.lorebooks.count > 1 ? `the ${plan.lorebooks.count} lorebooks` : "the lorebook"} along`}
                        hint="With every entry, those that are off too."
                        checked={options.withLorebooks ?? plan.lorebooks.isTaken}
                        onChange={(withLorebooks) => setOffered({ ...offered, withLorebooks })}
                      />
                    </div>
                  )}
                  <LossList report={plan.report} isMany={others.length > 0} />
                </>
              )}
            </section>
          </div>
        </div>
      )}
    </Dialog>
  );
}
