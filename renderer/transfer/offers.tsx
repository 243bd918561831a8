import type { ReactElement } from "react";
import type { ExportOffers } from "../../shared/reports/export-plan.ts";
import { Checkbox } from "../ui/toggles.tsx";
import styles from "./export-dialog.module.css";

interface OfferProps {
  offers: ExportOffers;
  options: ExportOffers;
  onChange: (options: ExportOffers) => void;
}

export function Offers({ offers, options, onChange }: OfferProps): ReactElement | null {
  if (!offers.appendExtras && !offers.spellOutPronouns) return null;
  return (
    <div className={styles.offers}>
      {offers.appendExtras && (
        <Checkbox
          label="Add the prompt text that would stay behind"
          hint="Add-ons, a scenario and the like go at the end of the text."
          checked={options.appendExtras}
          onChange={(appendExtras) => onChange({ ...options, appendExtras })}
        />
      )}
      {offers.spellOutPronouns && (
        <Checkbox
          label="Spell out pronoun macros"
          hint="This app has no {{sub}} or {{poss}}, so the words are written instead."
          checked={options.spellOutPronouns}
          onChange={(spellOutPronouns) => onChange({ ...options, spellOutPronouns })}
        />
      )}
    </div>
  );
}
