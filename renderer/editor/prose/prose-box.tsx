import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from "react";
import { FIELD_LABELS, getField } from "../../../shared/persona/body-fields.ts";
import type { ProseField } from "../../../shared/writing/prose-fields.ts";
import { TokenCount } from "../../tokens/token-count.tsx";
import { useSettledDraft } from "../use-field.ts";
import styles from "./prose-box.module.css";
import { mountProse } from "./prose-view.ts";

const PROMPTS: Record<ProseField, string> = {
  content: "Who is {{user}}? Write it here, in the sections below, or both.",
  "sections.appearance": "Face, hair and clothes",
  "sections.body": "Build and bearing",
  "sections.personality": "Temper and manner",
  "sections.quirks": "Habits and tells",
  "sections.history": "Where they come from",
};

function FieldTokens({ path }: { path: ProseField }): ReactElement {
  const draft = useSettledDraft();
  return <TokenCount text={(draft && getField(draft.body, path)) ?? ""} />;
}

interface ProseBoxProps {
  path: ProseField;
  /** Follows the label: a badge or an action. */
  children?: ReactNode;
}

export function ProseBox({ path, children }: ProseBoxProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const label = FIELD_LABELS[path];
  useLayoutEffect(
    () => (host.current ? mountProse(host.current, { path, label, prompt: PROMPTS[path] }) : undefined),
    [path, label],
  );
  return (
    <div className={styles.box} data-field={path}>
      <div className={styles.heading}>
        <span className={styles.label} aria-hidden>
          {label}
        </span>
        {children}
        <span className={styles.tokens}>
          <FieldTokens path={path} />
        </span>
      </div>
      <div ref={host} className={styles.text} />
    </div>
  );
}
