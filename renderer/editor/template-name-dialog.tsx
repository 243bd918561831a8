import { type FormEvent, type ReactElement, useId, useState } from "react";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { type OwnTemplate, templateFrom } from "../../shared/writing/own-template.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, TextInput } from "../ui/inputs.tsx";
import { toast } from "../ui/toast.ts";
import { useDraft } from "./draft-store.ts";

/** Saves the open persona's writing as a template, or renames `template`. */
export default function TemplateNameDialog({
  template,
  onClose,
}: {
  template?: OwnTemplate;
  onClose: () => void;
}): ReactElement {
  const [name, setName] = useState(template?.name ?? "");
  const [error, setError] = useState<string>();
  const [id] = useState(() => template?.id ?? crypto.randomUUID());
  const draft = useDraft((state) => state.draft);
  const formId = useId();
  const body = template?.body ?? (draft && templateFrom(draft));
  const title = template ? "Rename the template" : "Save as a template";
  if (!body || !isFilled([body.content, body.sections, body.blocks]))
    return (
      <Dialog size="sm" title={title} description="This persona has no text to save yet." onClose={onClose} />
    );

  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    try {
      await invoke("templates.save", { ...template, id, name, body });
      if (!template) toast(`Saved the template “${name.trim()}”.`);
      onClose();
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={!name.trim()}>
        {template ? "Rename" : "Save"}
      </Button>
    </>
  );
  const description =
    !template && "It keeps the text, sections and blocks. Words in [square brackets] become its gaps.";
  return (
    <Dialog size="sm" title={title} description={description} footer={footer} onClose={onClose}>
      <form id={formId} onSubmit={submit}>
        <Field label="Name" error={error}>
          <TextInput autoFocus maxLength={80} value={name} onChange={setName} />
        </Field>
      </form>
    </Dialog>
  );
}
