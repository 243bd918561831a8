import { type FormEvent, type ReactElement, useId, useState } from "react";
import { MAX_LABEL_LENGTH } from "../../shared/library/shelf.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, TextInput } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import { closeDialog } from "./shelf-store.ts";

interface NameDialogProps {
  title: string;
  action: string;
  initial?: string;
  onSubmit: (name: string) => Promise<void>;
}

/** Asks for the name of a folder or a tag. */
export function NameDialog({ title, action, initial = "", onSubmit }: NameDialogProps): ReactElement {
  const [name, setName] = useState(initial);
  const [isBusy, setBusy] = useState(false);
  const formId = useId();
  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    setBusy(true);
    await attempt(() => onSubmit(name.trim()).then(closeDialog));
    setBusy(false);
  }
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} busy={isBusy} disabled={!name.trim()}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog size="sm" title={title} footer={footer} onClose={closeDialog}>
      <form id={formId} onSubmit={submit}>
        <Field label="Name">
          <TextInput
            autoFocus
            maxLength={MAX_LABEL_LENGTH}
            value={name}
            onChange={setName}
            onFocus={(event) => event.target.select()}
          />
        </Field>
      </form>
    </Dialog>
  );
}
