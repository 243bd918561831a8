import { memo, type ReactElement, type ReactNode } from "react";
import { findMacros } from "../../shared/macros.ts";
import styles from "./preview.module.css";

const TAG = /(<\/?[a-z_][^<>\n]{0,80}>)/i;

function withTags(text: string, key: number): ReactNode[] {
  return text.split(TAG).map((part, index) =>
    index % 2 ? (
      <span key={`${key} ${String(index)}`} className={styles.tag}>
        {part}
      </span>
    ) : (
      part
    ),
  );
}

const Line = memo(function Line({ text }: { text: string }): ReactElement {
  const parts: ReactNode[] = [];
  let position = 0;
  for (const { from, to, text: macro } of findMacros(text)) {
    parts.push(
      ...withTags(text.slice(position, from), position),
      <mark key={from} dir="ltr">
        {macro}
      </mark>,
    );
    position = to;
  }
  return (
    <div dir="auto" className={styles.line}>
      {[...parts, ...withTags(text.slice(position), position)]}
    </div>
  );
});

/** Line by line, so that an edit to a long persona lays out only the line that changed. */
export function PromptText({ text }: { text: string }): ReactElement {
  return (
    <div data-prompt>
      {text.split(/(?<=\n)/).map((line, index) => (
        <Line key={String(index)} text={line} />
      ))}
    </div>
  );
}
