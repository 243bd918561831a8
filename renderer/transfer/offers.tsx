import { type ReactElement, useState } from "react";
import type { Loss } from "../../shared/lenses/losses.ts";
import type { ExportOffers, ExportOptions } from "../../shared/reports/export-plan.ts";
import { useDraft } from "../editor/draft-store.ts";
import { setSending } from "../editor/fields/sending-switches.tsx";
import { losesDetails } from "../preview/loss-lines.ts";
import { Checkbox, Switch } from "../ui/toggles.tsx";
import styles from "./export-dialog.module.css";

interface OfferProps {
  ids: string[];
  offers: ExportOffers;
  losses: Loss[];
  options: ExportOptions;
  /** Also called with equal options when the persona has changed, as the plan is then out of date. */
  onChange: (options: ExportOptions) => void;
}

const DETAILS = "Put the details in the text";

/** The open persona's own switch, which lasts. For any others, it is an option for this once. */
function DetailsOffer({
  ids,
  options,
  onChange,
}: Pick<OfferProps, "ids" | "options" | "onChange">): ReactElement {
  const isOpen = useDraft(({ id, stored }) => ids.length === 1 && ids[0] === id && !stored?.readOnly);
  const sendsDetails = useDraft(({ draft }) => draft?.sendsDetails ?? false);
  const hint = "Age, height, pronouns and traits go ahead of the text";
  if (!isOpen)
    return (
      <Checkbox
        label={DETAILS}
        hint={`${hint}, this once.`}
        checked={options.withDetails ?? false}
        onChange={(withDetails) => onChange({ ...options, withDetails })}
      />
    );
  function change(isOn: boolean): void {
    setSending("sendsDetails", isOn);
    onChange({ ...options });
  }
  return (
    <Switch
      label={DETAILS}
      hint={`${hint}, wherever they have no field.`}
      checked={sendsDetails}
      onChange={change}
    />
  );
}

export function Offers({ ids, offers, losses, options, onChange }: OfferProps): ReactElement | null {
  // Once offered it stays, so that it can be switched back.
  const [offersDetails, offerDetails] = useState(options.withDetails ?? false);
  if (!offersDetails && losesDetails(losses)) offerDetails(true);
  if (!offers.appendExtras && !offers.spellOutPronouns && !offersDetails) return null;
  return (
    <div className={styles.offers}>
      {offersDetails && <DetailsOffer ids={ids} options={options} onChange={onChange} />}
      {offers.appendExtras && (
        <Checkbox
          label="Add the prompt text that would stay behind"
          hint="A scenario and the like go at the end of the text."
          checked={options.appendExtras ?? false}
          onChange={(appendExtras) => onChange({ ...options, appendExtras })}
        />
      )}
      {offers.spellOutPronouns && (
        <Checkbox
          label="Spell out pronoun macros"
          hint="Writes “she” or “their”, which needs no extension in the app."
          checked={options.spellOutPronouns ?? false}
          onChange={(spellOutPronouns) => onChange({ ...options, spellOutPronouns })}
        />
      )}
    </div>
  );
}
