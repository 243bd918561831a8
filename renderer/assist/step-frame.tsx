import { ArrowLeft } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { titleAt } from "../../shared/assist/fields.ts";
import { type AssistRequest, TASKS } from "../../shared/assist/tasks.ts";
import { useDraft } from "../editor/draft-store.ts";
import { variantIn } from "../editor/variants/differences.ts";
import { IconButton } from "../ui/button.tsx";
import styles from "./assist.module.css";

interface HeadingProps {
  request: AssistRequest;
  variant: string | undefined;
  back: { label: string; run(): void };
}

export function StepHeading({
  request: { task, field, passage },
  variant,
  back,
}: HeadingProps): ReactElement {
  const title = useDraft(({ draft }) => (draft && field ? titleAt(draft.body, field) : "The whole persona"));
  // The editor may have moved on to another variant, so the base is named too.
  const place = useDraft(({ whole }) => {
    const name = variantIn(whole, variant)?.name;
    return name ? `, in “${name}”` : !variant && whole?.variants?.length ? ", in the base" : "";
  });
  return (
    <div className={styles.heading}>
      <IconButton icon={ArrowLeft} size="sm" label={back.label} onClick={back.run} />
      <div>
        <h2>{TASKS[task].label}</h2>
        <p className={styles.quiet}>
          {passage ? `A passage of ${title}` : title}
          {place}
        </p>
      </div>
    </div>
  );
}

/** What scrolls, over buttons that stay in view. */
export function StepBody({ footer, children }: { footer: ReactNode; children: ReactNode }): ReactElement {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div className={styles.body} tabIndex={0} data-body>
        {children}
      </div>
      <div className={styles.footer}>{footer}</div>
    </>
  );
}
