import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { TEMPLATES, type Template } from "../../shared/writing/templates.ts";
import { showTab } from "../layout/layout-store.ts";
import { createPersona } from "../shelf/persona-actions.ts";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/toast.ts";
import { editDraft, useDraft } from "./draft-store.ts";
import styles from "./template-dialog.module.css";

/** Fills the open persona while nothing is written in it; otherwise it starts a new one. */
export default function TemplateDialog({ onClose }: { onClose: () => void }): ReactElement {
  const isBlank = useDraft(
    ({ draft, stored }) => draft !== null && !stored?.trashed && !isFilled(injectedText(draft)),
  );

  async function start({ body }: Template): Promise<void> {
    // The dialog has to let go of the focus first.
    flushSync(onClose);
    showTab("persona");
    if (isBlank) editDraft((draft) => ({ ...draft, body: { ...draft.body, ...body } }));
    else await createPersona(body);
  }

  return (
    <Dialog
      title={isBlank ? "Start from a template" : "New persona from a template"}
      description="Replace what stands in square brackets with your own words."
      onClose={onClose}
    >
      <div className={styles.templates}>
        {TEMPLATES.map((template) => (
          <button
            key={template.label}
            type="button"
            className={styles.template}
            onClick={() => attempt(() => start(template))}
          >
            <strong>{template.label}</strong> <span className={styles.purpose}>{template.purpose}</span>
            <span className={styles.sample} aria-hidden>
              {template.body.content}
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
