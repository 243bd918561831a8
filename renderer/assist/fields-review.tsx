import { type ReactElement, useMemo, useState } from "react";
import { blockAt, textAt, withTexts } from "../../shared/assist/fields.ts";
import { countedText } from "../../shared/assist/plan.ts";
import type { Budget } from "../../shared/assist/proposal.ts";
import { acceptedTexts, changesIn, isTaken, reviewOf, strandedBy } from "../../shared/assist/review.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { Block, PersonaDraft } from "../../shared/persona/persona.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { useDraft } from "../editor/draft-store.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { variantIn } from "../editor/variants/differences.ts";
import { Button } from "../ui/button.tsx";
import { SizeMeter } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { attempt } from "../ui/toast.ts";
import { acceptFields } from "./accept-fields.ts";
import styles from "./assist.module.css";
import { FieldChanges } from "./field-changes.tsx";
import type { ReviewProps } from "./review-props.ts";
import { StepBody } from "./step-frame.tsx";
import { useSize } from "./use-size.ts";

const STRANDED_SHOWN = 5;

const VIEWS = [
  { value: "changes", label: "Changes" },
  { value: "result", label: "Result" },
] as const;

/** The persona as that variant has it, at each pause in typing. Undefined once the variant is gone. */
function useAsked(variant: string | undefined): PersonaDraft | undefined {
  const settled = useSettledDraft();
  return useMemo(() => {
    const { whole } = useDraft.getState();
    return settled && whole && (!variant || variantIn(whole, variant)) ? resolve(whole, variant) : undefined;
  }, [settled, variant]);
}

/** Counted again as changes are switched off. A passage is counted only as it was proposed. */
function BudgetMeter({
  budget: { limit, unit, after },
  text,
}: {
  budget: Budget;
  text?: string;
}): ReactElement {
  const size = useSize(text ?? "", unit);
  const used = text === undefined ? after : (size ?? after);
  return (
    <div className={styles.budget} data-over={used > limit || undefined}>
      <SizeMeter used={used} limit={limit} unit={unit} />
    </div>
  );
}

/** A variant gets its own copy of a block that is on in it. Any other block changes wherever it is used. */
function reachOf(block: Block | undefined, variant: string | undefined): string | undefined {
  if (!block || (variant && block.enabled)) return undefined;
  if (block.shared) return "Shared: Accept changes it in every persona";
  return variant && "Off here: Accept changes it in every variant";
}

export function FieldsReview({
  id,
  run,
  proposal: { fields, budget },
  notes,
  otherWays,
}: ReviewProps): ReactElement {
  const { request, variant, declined } = run;
  const draft = useAsked(variant);
  // Where every word is new, marks would only be in the way of reading.
  const isAllNew = request.task === "translate" || fields.every(({ before }) => !before.trim());
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>(isAllNew ? "result" : "changes");
  const reviews = useMemo(() => (draft ? reviewOf(fields, draft.body) : []), [fields, draft]);
  const changes = reviews.flatMap(changesIn);
  const taken = changes.filter((change) => isTaken(change, declined)).length;
  const result = draft && { ...draft, body: withTexts(draft.body, acceptedTexts(reviews, declined)) };

  const stranded = strandedBy(reviews, declined, request.task === "sort");

  const ways = [
    { asVariant: false, label: request.task === "variant" ? "Accept in place" : "Accept" },
    { asVariant: true, label: "As a new variant" },
  ];
  const footer = (
    <>
      {stranded.length > 0 && (
        <Notice tone="warning">
          This would lose “{stranded.slice(0, STRANDED_SHOWN).join(" ")}
          {stranded.length > STRANDED_SHOWN && "…"}”, which a change that is left out puts back.
        </Notice>
      )}
      {budget && result && (
        <BudgetMeter budget={budget} text={request.passage ? undefined : countedText(result, request)} />
      )}
      <div className={styles.row}>
        <p role="status" className={styles.quiet}>
          {changes.length ? `${taken} of ${countOf(changes.length, "change")}` : "No changes"}
        </p>
        {otherWays}
      </div>
      <div className={styles.pair}>
        {(request.task === "variant" ? ways.toReversed() : ways).map(({ asVariant, label }, index) => (
          <Button
            key={label}
            actsOnce
            variant={index ? "secondary" : "primary"}
            disabled={!taken}
            onClick={() => attempt(() => acceptFields(id, run, fields, asVariant))}
          >
            {label}
          </Button>
        ))}
      </div>
    </>
  );
  return (
    <StepBody footer={footer}>
      {notes}
      <div className={styles.row}>
        {/* The focus comes here and not to Accept, which an Enter meant for Stop would press. */}
        <p className={styles.quiet} tabIndex={-1} data-first>
          {!changes.length
            ? "There is nothing to change."
            : view === "changes"
              ? "Click to leave out."
              : "As it would read."}
        </p>
        {changes.length > 0 && <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />}
      </div>
      {!draft && <Notice tone="warning">The variant that this was written for is gone.</Notice>}
      {reviews.map((review) => (
        <FieldChanges
          key={review.field}
          review={review}
          result={view === "result" && result ? textAt(result.body, review.field) : undefined}
          run={run}
          reach={reachOf(draft && blockAt(draft.body, review.field), variant)}
        />
      ))}
    </StepBody>
  );
}
