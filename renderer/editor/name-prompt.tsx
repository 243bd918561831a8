import { type FormEvent, type ReactElement, useId, useState } from "react";
import { MAX_LABEL_LENGTH } from "../../shared/library/shelf.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, TextInput } from "../ui/inputs.tsx";

interface NamePromptProps {
  title: string;
  description?: string;
  action: string;
  initial?: string;
  placeholder?: string;
  /** Why this name will not do, if it will not. */
  problemWith?: (name: string) => string | undefined;
  onSubmit: (name: string) => void;
  onClose: () => void;
}

/** Asks for the name of a variant or of a group of blocks. */
export function NamePrompt({
  action,
  initial = "",
  placeholder,
  problemWith,
  onSubmit,
  ...dialog
}: NamePromptProps): ReactElement {
  const [typed, setTyped] = useState(initial);
  const formId = useId();
  const name = typed.trim();
  const problem = name && problemWith?.(name);
  function submit(event: FormEvent): void {
    event.preventDefault();
    dialog.onClose();
    onSubmit(name);
  }
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={!name || Boolean(problem)}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog size="sm" footer={footer} {...dialog}>
      <form id={formId} onSubmit={submit}>
        <Field label="Name" error={problem}>
          <TextInput
            autoFocus
            maxLength={MAX_LABEL_LENGTH}
            placeholder={placeholder}
            value={typed}
            onChange={setTyped}
            onFocus={(event) => event.target.select()}
          />
        </Field>
      </form>
    </Dialog>
  );
}
