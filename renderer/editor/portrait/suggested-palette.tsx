import { Pipette } from "lucide-react";
import { type ReactElement, useCallback } from "react";
import { invoke } from "../../bridge.ts";
import { Button } from "../../ui/button.tsx";
import { Spinner } from "../../ui/meter.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Popover } from "../../ui/popover.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import { editField, useDraft } from "../draft-store.ts";
import styles from "../fields/fields.module.css";
import { useField } from "../use-field.ts";

function Suggestions({ hash }: { hash: string }): ReactElement {
  const crop = useDraft(({ draft }) => draft?.crop);
  const signature = useField("presentation.signatureColor");
  const swatches = useField("presentation.colors") ?? [];
  const { value: colors, error } = useAnswer(
    useCallback(() => invoke("portrait.palette", { hash, crop }), [hash, crop]),
  );
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (!colors) return <Spinner />;
  const missing = colors
    .filter((hex) => !swatches.some((swatch) => swatch.hex === hex))
    .map((hex) => ({ hex }));
  return (
    <div className={styles.group}>
      <p className={styles.note}>Choose one as the signature colour.</p>
      <div className={styles.row}>
        {colors.map((hex) => (
          <button
            key={hex}
            type="button"
            className={styles.suggested}
            style={{ background: hex }}
            aria-label={hex}
            title={hex}
            aria-pressed={hex === signature}
            onClick={() => editField("presentation.signatureColor", hex)}
          />
        ))}
      </div>
      <Button size="sm" onClick={() => editField("presentation.colors", [...swatches, ...missing])}>
        {missing.length ? "Add all to the palette" : "All are in the palette"}
      </Button>
    </div>
  );
}

export function SuggestedPalette(): ReactElement | null {
  const portrait = useField("media.portrait");
  if (!portrait) return null;
  return (
    <Popover
      label="Colours of the portrait"
      trigger={<Button icon={Pipette}>Suggest from the portrait</Button>}
    >
      <Suggestions hash={portrait.ref} />
    </Popover>
  );
}
