import { type ReactElement, useId, useState } from "react";
import { resolve } from "../../../shared/persona/variants.ts";
import { useDraft } from "../../editor/draft-store.ts";
import { offerToUndoEdit } from "../../editor/offer-undo.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Field, TextArea } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/tabs.tsx";
import { attempt } from "../../ui/toast.ts";
import cards from "../board-cards.module.css";
import { VariantSelect } from "../variant-select.tsx";
import { IntoBlock } from "./into-block.tsx";
import { IntoEntry } from "./into-entry.tsx";
import { IntoField } from "./into-field.tsx";
import styles from "./put-dialog.module.css";
import { type Put, PutContext } from "./put-form.tsx";

const DESTINATIONS = { field: IntoField, block: IntoBlock, entry: IntoEntry };

interface PutDialogProps {
  text: string;
  variant: string | undefined;
  onClose: () => void;
}

export default function PutDialog({ onClose, ...initial }: PutDialogProps): ReactElement | null {
  const { whole, stored } = useDraft();
  const [text, setText] = useState(initial.text);
  const [chosen, setChosen] = useState(initial.variant);
  const [kind, setKind] = useState<keyof typeof DESTINATIONS>("field");
  const [isBusy, setBusy] = useState(false);
  const formId = useId();
  if (!whole) return null;

  const variant = whole.variants?.find(({ id }) => id === chosen);
  const Destination = DESTINATIONS[kind];

  async function submit(put: Put): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    const place = await attempt(put);
    setBusy(false);
    if (!place) return;
    offerToUndoEdit(`Put into ${place}.`);
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        type="submit"
        form={formId}
        busy={isBusy}
        disabled={!text.trim() || stored?.readOnly}
      >
        Put it in
      </Button>
    </>
  );
  return (
    <Dialog
      title="Put into the persona"
      description="A model wrote this. Trim it as you like; one undo takes it back."
      size="lg"
      className={styles.dialog}
      footer={footer}
      onClose={onClose}
    >
      <div className={styles.columns}>
        <div className={cards.review}>
          <Field label="Text to put in">
            <TextArea value={text} onChange={setText} />
          </Field>
          {whole.variants && (
            <Field label="Variant">
              <VariantSelect value={variant?.id} onChange={setChosen} />
            </Field>
          )}
        </div>
        <div className={cards.review}>
          {stored?.readOnly && <Notice tone="warning">This persona cannot be changed.</Notice>}
          <Segmented
            label="Where it goes"
            className={cards.start}
            value={kind}
            options={[
              { value: "field", label: "Field" },
              { value: "block", label: "Block" },
              { value: "entry", label: "Lorebook entry" },
            ]}
            onChange={setKind}
          />
          <PutContext value={{ formId, submit }}>
            <Destination text={text.trim()} draft={resolve(whole, variant?.id)} variant={variant?.id} />
          </PutContext>
        </div>
      </div>
    </Dialog>
  );
}
