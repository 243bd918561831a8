import { type ReactElement, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { FIELD_LABELS, getField } from "../../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import type { ProseField } from "../../../shared/writing/prose-fields.ts";
import { HelpButton } from "../../assist/ways-in.tsx";
import { TokenCount } from "../../tokens/token-count.tsx";
import { editField, useDraft } from "../draft-store.ts";
import { useSettled } from "../use-field.ts";
import { OverrideMark } from "../variants/override-mark.tsx";
import styles from "./prose-box.module.css";
import { mountProse, type ProseOptions } from "./prose-view.ts";

const PROMPTS: Record<ProseField, string> = {
  content: "Who is {{user}}? Write it here, in the sections below, or both.",
  "sections.appearance": "Face, hair and clothes",
  "sections.body": "Build and bearing",
  "sections.personality": "Temper and manner",
  "sections.quirks": "Habits and tells",
  "sections.history": "Where they come from",
};

/** Counted at each pause in typing, and only if this text has changed. */
export function ProseTokens({ read }: Pick<ProseOptions<PersonaDraft>, "read">): ReactElement {
  return <TokenCount text={useSettled(({ draft }) => draft && read(draft)) ?? ""} />;
}

/** The box is made anew when `options` is, so that has to be memoised. */
export function Prose<Draft>({ options }: { options: ProseOptions<Draft> }): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountProse(host.current, options) : undefined), [options]);
  return <div ref={host} className={styles.text} />;
}

interface ProseBoxProps {
  path: ProseField;
  /** Follows the label: a badge or an action. */
  children?: ReactNode;
}

export function ProseBox({ path, children }: ProseBoxProps): ReactElement {
  const label = FIELD_LABELS[path];
  const options = useMemo(
    (): ProseOptions<PersonaDraft> => ({
      of: useDraft,
      label,
      prompt: PROMPTS[path],
      read: ({ body }) => getField(body, path),
      write: (text) => editField(path, text, path),
    }),
    [path, label],
  );
  return (
    <div className={styles.box} data-field={path}>
      <div className={styles.heading}>
        <span className={styles.label} aria-hidden>
          {label}
        </span>
        <OverrideMark path={path} />
        {children}
        <span className={styles.tokens}>
          <HelpButton field={path} title={label} />
          <ProseTokens read={options.read} />
        </span>
      </div>
      <Prose options={options} />
    </div>
  );
}
