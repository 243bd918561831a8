import { type ReactElement, useState } from "react";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { joinParagraphs } from "../../shared/persona/injected-text.ts";
import { editField, useDraft } from "../editor/draft-store.ts";
import { showTab } from "../layout/layout-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { toast } from "../ui/toast.ts";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./board-cards.module.css";

export function AdoptAppearance({ text, onClose }: { text: string; onClose: () => void }): ReactElement {
  const before = useDraft((state) => state.draft?.body.sections?.appearance) ?? "";
  const isUnsent = useDraft(
    ({ draft }) => draft?.textMode === "content-only" && isFilled(draft.body.content),
  );
  const [mode, setMode] = useState<"replace" | "append">("replace");
  const after = mode === "append" ? joinParagraphs(before, text) : text;

  function adopt(): void {
    editField("sections.appearance", after);
    toast("Appearance updated.", { action: { label: "Show", run: () => showTab("persona") } });
    onClose();
  }

  return (
    <Dialog
      title="Use as Appearance"
      description="A model wrote this from the pictures. Read it first: it becomes part of the persona."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" onClick={adopt}>
            Update Appearance
          </Button>
        </>
      }
    >
      <div className={styles.review}>
        {isUnsent && (
          <Notice tone="warning">
            No model gets this section until you switch off “Send only the text” on the Persona tab.
          </Notice>
        )}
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
      </div>
    </Dialog>
  );
}
