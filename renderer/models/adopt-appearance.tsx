import type { ReactElement } from "react";
import { editField, useDraft } from "../editor/draft-store.ts";
import { showTab } from "../layout/layout-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { toast } from "../ui/toast.ts";
import styles from "./board-cards.module.css";
import { UnsentSectionNotice, useTextReview } from "./text-review.tsx";

export function AdoptAppearance({ text, onClose }: { text: string; onClose: () => void }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const { after, review } = useTextReview(draft?.body.sections?.appearance ?? "", text, "replace");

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
        <UnsentSectionNotice draft={draft} />
        {review}
      </div>
    </Dialog>
  );
}
