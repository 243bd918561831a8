/** What a model's text would do to a text of the user's, shown before it is written. */
import { type ReactElement, useState } from "react";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { joinParagraphs } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./board-cards.module.css";

type Mode = "replace" | "append";

export function useTextReview(
  before: string,
  text: string,
  initialMode: Mode,
  { isOneLine = false } = {},
): { after: string; review: ReactElement } {
  const [mode, setMode] = useState(initialMode);
  const joined = mode === "append" ? joinParagraphs(before, text) : text;
  const after = isOneLine ? joined.replace(/\s*\n\s*/g, " ") : joined;
  const review = (
    <>
      {before.trim() && (
        <Segmented
          label="What happens to the present text"
          className={styles.start}
          value={mode}
          options={[
            { value: "replace", label: "Replace" },
            { value: "append", label: "Add to the end" },
          ]}
          onChange={setMode}
        />
      )}
      <WordDiff before={before} after={after} />
      {before.trim() && mode === "replace" && (
        <section className={styles.role}>
          <h3 className={styles.muted}>It will read</h3>
          <p className={styles.result}>{after}</p>
        </section>
      )}
    </>
  );
  return { after, review };
}

export function UnsentSectionNotice({ draft }: { draft: PersonaDraft | null }): ReactElement | null {
  if (draft?.textMode !== "content-only" || !isFilled(draft.body.content)) return null;
  return (
    <Notice tone="warning">
      No model gets this section until you switch off “Send only the text” on the Persona tab.
    </Notice>
  );
}
