import { chunk } from "es-toolkit";
import { memo, type ReactElement, type ReactNode } from "react";
import { findMacros } from "../../shared/lenses/macros.ts";
import { directionOf } from "./line-direction.ts";
import styles from "./preview.module.css";

const TAG = /(<\/?[a-z_][^<>\n]{0,80}>)/i;
/** Such as `Appearance:`. It is isolated, so that the words after it decide the line's direction. */
const LABEL = /^\s*[a-z]+(?=: )/i;
const LINES_A_BLOCK = 40;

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
  const label = LABEL.exec(text)?.[0] ?? "";
  const parts: ReactNode[] = [label && <bdi key="label">{label}</bdi>];
  let position = label.length;
  for (const { from, to, text: macro } of findMacros(text)) {
    parts.push(
      ...withTags(text.slice(position, from), position),
      <mark key={from} dir="ltr">
        {macro}
      </mark>,
    );
    position = to;
  }
  return <div dir={directionOf(text)}>{[...parts, ...withTags(text.slice(position), position)]}</div>;
});

/** Line by line, so that an edit to a long persona lays out only the line that changed. */
export function PromptText({ text }: { text: string }): ReactElement {
  return (
    <div data-prompt>
      {chunk(text.split(/(?<=\n)/), LINES_A_BLOCK).map((lines, block) => (
        <div key={String(block)} className={styles.lines}>
          {lines.map((line, index) => (
            <Line key={String(index)} text={line} />
          ))}
        </div>
      ))}
    </div>
  );
}
