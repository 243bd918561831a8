import type { ReactElement } from "react";
import { FINDING_TITLES, type Finding, type Quote } from "../../shared/assist/proposal.ts";
import { countOf } from "../../shared/library/wording.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { pointAt } from "../ui/point-at.ts";
import { withIsolatedMacros } from "../ui/word-diff.tsx";
import styles from "./assist.module.css";
import type { ReviewProps } from "./review-props.ts";
import { StepBody } from "./step-frame.tsx";

function showField(field: string): void {
  const element = document.querySelector<HTMLElement>(`[data-editor] [data-field="${CSS.escape(field)}"]`);
  if (element) pointAt(element);
  element?.querySelector<HTMLElement>("[contenteditable]")?.focus({ preventScroll: true });
}

function QuoteLine({ quote: { text, title, field } }: { quote: Quote }): ReactElement {
  return (
    <div className={styles.row}>
      <blockquote dir="auto" className={styles.passage}>
        {withIsolatedMacros(text)}
      </blockquote>
      {field ? (
        <Button size="sm" variant="ghost" aria-label={`Go to ${title}`} onClick={() => showField(field)}>
          {title}
        </Button>
      ) : (
        <span className={styles.quiet}>{title}</span>
      )}
    </div>
  );
}

function FindingCard({ finding: { kind, quotes, why } }: { finding: Finding }): ReactElement {
  return (
    <li className={styles.card}>
      <div>
        <Badge tone="warning">{FINDING_TITLES[kind]}</Badge>
      </div>
      {quotes.map((quote, index) => (
        <QuoteLine key={String(index)} quote={quote} />
      ))}
      <p dir="auto">{why}</p>
    </li>
  );
}

export function Findings({ proposal: { findings }, notes, otherWays }: ReviewProps): ReactElement {
  const footer = (
    <div className={styles.row}>
      <p role="status" className={styles.quiet} tabIndex={-1} data-first>
        {countOf(findings.length, "finding")}
      </p>
      {otherWays}
    </div>
  );
  return (
    <StepBody footer={footer}>
      {notes}
      {!findings.length && (
        <p>The model found no contradiction, and nothing that speaks for the other character.</p>
      )}
      <ul className={styles.cards}>
        {findings.map((finding, index) => (
          <FindingCard key={String(index)} finding={finding} />
        ))}
      </ul>
    </StepBody>
  );
}
