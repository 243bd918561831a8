import { Download } from "lucide-react";
import { type ReactElement, useState } from "react";
import { FIELD_LABELS } from "../../../shared/persona/body-fields.ts";
import { Button } from "../../ui/button.tsx";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { attempt, toast } from "../../ui/toast.ts";
import { editField } from "../draft-store.ts";
import styles from "../fields/fields.module.css";
import { useField } from "../use-field.ts";
import { downloadPortrait } from "./portrait-actions.ts";

export function ImageUrl(): ReactElement {
  const path = "presentation.imageUrl";
  const url = useField(path) ?? "";
  const [isLoading, setLoading] = useState(false);

  async function load(): Promise<void> {
    setLoading(true);
    await attempt(async () => {
      await downloadPortrait(url);
      toast("The picture is now the portrait.");
    });
    setLoading(false);
  }

  return (
    <Field label={FIELD_LABELS[path]} hint="Nothing is fetched until you ask.">
      <div className={styles.row}>
        <TextInput
          value={url}
          placeholder="https://"
          spellCheck={false}
          onChange={(text) => editField(path, text, path)}
        />
        <Button icon={Download} busy={isLoading} disabled={!url.trim()} onClick={load}>
          Load as portrait
        </Button>
      </div>
    </Field>
  );
}
