import { Pencil, Trash2 } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { create } from "zustand";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { injectedText, isDetailPart } from "../../shared/persona/injected-text.ts";
import { type OwnTemplate, type TemplateBody, withTemplate } from "../../shared/writing/own-template.ts";
import { TEMPLATES } from "../../shared/writing/templates.ts";
import { invoke } from "../bridge.ts";
import { showTab } from "../layout/layout-store.ts";
import { createPersona } from "../shelf/persona-actions.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { editDraft, useDraft } from "./draft-store.ts";
import styles from "./template-dialog.module.css";
import TemplateNameDialog from "./template-name-dialog.tsx";

const VOICES = [
  { value: "body", label: "{{user}} is…" },
  { value: "firstPerson", label: "I am…" },
] as const;

const useTemplates = create<{ own: OwnTemplate[]; voice: "body" | "firstPerson" }>(() => ({
  own: [],
  voice: "body",
}));

async function reload(): Promise<void> {
  useTemplates.setState({ own: await invoke("templates.list") });
}

async function remove(template: OwnTemplate): Promise<void> {
  await invoke("templates.delete", { name: template.id }).then(reload);
  const run = (): Promise<void> => invoke("templates.save", template).then(reload);
  toast(`Deleted the template “${template.name}”.`, { action: { label: "Undo", run } });
}

interface CardProps {
  name: string;
  purpose?: string;
  body: TemplateBody;
  onChoose: (body: TemplateBody) => Promise<void>;
}

function Card({ name, purpose, body, onChoose }: CardProps): ReactElement {
  return (
    <button type="button" className={styles.template} onClick={() => attempt(() => onChoose(body))}>
      <strong>{name}</strong> <span className={styles.purpose}>{purpose}</span>
      <span className={styles.sample} aria-hidden>
        {injectedText({ body: { name, ...body } })}
      </span>
    </button>
  );
}

/** Fills the open persona while nothing is written in it; otherwise it starts a new one. */
export default function TemplateDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { own, voice } = useTemplates();
  const [naming, setNaming] = useState<{ template?: OwnTemplate }>();
  const hasText = useDraft(({ draft }) => draft !== null && isFilled(injectedText(draft, isDetailPart)));
  const isBlank = useDraft(({ draft, stored }) => draft !== null && !stored?.trashed && !hasText);
  useEffect(() => void (naming || attempt(reload)), [naming]);

  async function start(template: TemplateBody): Promise<void> {
    // The dialog has to let go of the focus first.
    flushSync(onClose);
    showTab("persona");
    if (isBlank) editDraft((draft) => ({ ...draft, body: withTemplate(draft.body, template) }));
    else await createPersona(template);
  }

  if (naming) return <TemplateNameDialog template={naming.template} onClose={() => setNaming(undefined)} />;
  return (
    <Dialog
      title={isBlank ? "Start from a template" : "New persona from a template"}
      description="Replace what stands in square brackets with your own words."
      footer={hasText && <Button onClick={() => setNaming({})}>Save the open persona as a template…</Button>}
      onClose={onClose}
    >
      <div className={styles.templates}>
        {own.length > 0 && <h3 className={styles.heading}>Your own</h3>}
        {own.map((template) => (
          <div key={template.id} className={styles.own}>
            <Card name={template.name} body={template.body} onChoose={start} />
            <IconButton
              icon={Pencil}
              label={`Rename ${template.name}`}
              onClick={() => setNaming({ template })}
            />
            <IconButton
              icon={Trash2}
              label={`Delete ${template.name}`}
              onClick={() => attempt(() => remove(template))}
            />
          </div>
        ))}
        <div className={styles.heading}>
          <h3>Built in</h3>
          <Segmented
            label="Voice"
            options={VOICES}
            value={voice}
            onChange={(chosen) => useTemplates.setState({ voice: chosen })}
          />
        </div>
        {TEMPLATES.map(({ label, purpose, ...voices }) => (
          <Card key={label} name={label} purpose={purpose} body={voices[voice]} onChoose={start} />
        ))}
      </div>
    </Dialog>
  );
}
