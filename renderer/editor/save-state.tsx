import { Check, CircleAlert, Ellipsis, Lock } from "lucide-react";
import type { ReactElement } from "react";
import { useWork } from "../actions/work-store.ts";
import type { DocumentView } from "../documents/document-store.ts";
import { saveAll } from "../documents/unsaved.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./save-state.module.css";

const STATES = {
  saved: { icon: Check, text: "Saved" },
  saving: { icon: Ellipsis, text: "Saving" },
  failed: { icon: CircleAlert, text: "Not saved" },
  locked: { icon: Lock, text: "Read-only" },
};

export function SaveState({ of: useDocument }: { of: DocumentView }): ReactElement {
  const state = useDocument(({ stored, saveError, isSaved }) => {
    if (stored?.readOnly) return "locked";
    if (saveError) return "failed";
    return isSaved ? "saved" : "saving";
  });
  const work = useWork(([first]) => first);
  // "Saved" would say that it is safe to leave.
  const { icon: Icon, text } = state === "saved" && work ? { icon: Ellipsis, text: work } : STATES[state];
  return (
    // Silent: it changes with every sentence typed, and a failure has an alert of its own.
    <output
      className={styles.state}
      data-state={state}
      data-working={text === work}
      aria-label="Save state"
      aria-live="off"
    >
      <Icon size={14} aria-hidden />
      {text}
    </output>
  );
}

export function SaveFailure({ of: useDocument }: { of: DocumentView }): ReactElement | null {
  const saveError = useDocument((state) => state.saveError);
  if (!saveError) return null;
  return (
    <Notice
      tone="danger"
      className={styles.failure}
      title="Your changes are still here, but could not be saved"
      action={
        <Button size="sm" onClick={() => attempt(saveAll)}>
          Try again
        </Button>
      }
    >
      {saveError}
    </Notice>
  );
}
