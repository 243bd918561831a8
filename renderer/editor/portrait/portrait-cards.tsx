import { Check, Crop, ImagePlus, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { PortraitChoice } from "../../../shared/persona/persona.ts";
import {
  everyPortrait,
  withoutPortrait,
  withPortraitChanged,
} from "../../../shared/persona/portrait-list.ts";
import { isMature } from "../../../shared/persona/rating.ts";
import { RowPortrait } from "../../shelf/row-portrait.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { TextInput } from "../../ui/inputs.tsx";
import { attempt } from "../../ui/toast.ts";
import { editWhole, useDraft } from "../draft-store.ts";
import { offerToUndoEdit } from "../offer-undo.ts";
import { variantIn } from "../variants/differences.ts";
import CropDialog from "./crop-dialog.tsx";
import { pickAnotherPortrait, pickPortrait, setPortrait } from "./portrait-actions.ts";
import styles from "./portrait-cards.module.css";

function Card({
  choice,
  number,
  onCrop,
}: {
  choice: PortraitChoice;
  number: number;
  onCrop: () => void;
}): ReactElement {
  const { ref, crop, label = "" } = choice;
  const isInUse = useDraft(({ draft }) => draft?.body.media?.portrait?.ref === ref);
  const mature = useDraft(({ draft }) => draft !== null && isMature(draft.body));
  const name = label.trim() || `portrait ${number}`;
  function remove(): void {
    editWhole((whole) => withoutPortrait(whole, ref));
    offerToUndoEdit("Removed the portrait.");
  }
  return (
    <li className={styles.card}>
      <button
        type="button"
        className={styles.picture}
        aria-label={`Use ${name}`}
        aria-pressed={isInUse}
        onClick={() => isInUse || setPortrait(choice)}
      >
        <RowPortrait persona={{ name: "", portrait: ref, crop, mature }} />
        {isInUse && (
          <span className={styles.inUse}>
            <Check size={12} aria-hidden /> In use
          </span>
        )}
      </button>
      <TextInput
        aria-label={`Label of portrait ${number}`}
        placeholder="Label"
        value={label}
        onChange={(text) =>
          editWhole((whole) => withPortraitChanged(whole, ref, { label: text }), `label ${ref}`)
        }
      />
      <div className={styles.tools}>
        <Button size="sm" variant="ghost" icon={Crop} aria-label={`Crop ${name}`} onClick={onCrop}>
          Crop
        </Button>
        <IconButton size="sm" icon={Trash2} label={`Remove ${name}`} onClick={remove} />
      </div>
    </li>
  );
}

/** Says who the choice is for. */
export function usePortraitsPurpose(): string {
  const whole = useDraft((state) => state.whole);
  const variant = variantIn(
    whole,
    useDraft((state) => state.variant),
  );
  const user = variant ? `“${variant.name}”` : whole?.variants ? "the base" : "this persona";
  return `Choose the one that ${user} uses. Each picture keeps its own label and crop.`;
}

export function PortraitCards(): ReactElement {
  const whole = useDraft((state) => state.whole);
  const portraits = whole ? everyPortrait(whole) : [];
  const [cropped, setCropped] = useState<PortraitChoice>();
  return (
    <>
      <ul className={styles.cards}>
        {portraits.map((choice, index) => (
          <Card key={choice.ref} choice={choice} number={index + 1} onCrop={() => setCropped(choice)} />
        ))}
        <li>
          <button
            type="button"
            className={styles.add}
            onClick={() => attempt(portraits.length > 0 ? pickAnotherPortrait : pickPortrait)}
          >
            <ImagePlus size={20} aria-hidden />
            Add a picture…
          </button>
        </li>
      </ul>
      {cropped && <CropDialog hash={cropped.ref} crop={cropped.crop} onClose={() => setCropped(undefined)} />}
    </>
  );
}
