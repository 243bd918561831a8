/** The two switches that decide what goes into the text. They belong to the persona, and so to all of its variants. */
import { isEqual, omit } from "es-toolkit";
import type { ReactElement } from "react";
import { listed } from "../../../shared/lenses/fates.ts";
import { FIELD_LABELS, getField, isFilled } from "../../../shared/persona/body-fields.ts";
import { DETAIL_FIELDS } from "../../../shared/persona/injected-text.ts";
import { SECTION_NAMES } from "../../../shared/persona/section-names.ts";
import { displayOrder } from "../../../shared/writing/prose-fields.ts";
import { Switch } from "../../ui/toggles.tsx";
import { editDraft, useDraft } from "../draft-store.ts";
import { useField, useLens } from "../use-field.ts";
import styles from "./fields.module.css";

const FIXED_ORDER = SECTION_NAMES.map((name) => FIELD_LABELS[`sections.${name}`]).join(", ");

export function setSending(key: "sendsDetails" | "sendsSectionsAsShown", isOn: boolean): void {
  editDraft((draft) => ({ ...omit(draft, [key]), ...(isOn && { [key]: true }) }));
}

/** Only once there is a detail for which the app has no field. */
export function DetailsSwitch(): ReactElement | null {
  const lens = useLens();
  const isOn = useDraft(({ draft }) => draft?.sendsDetails ?? false);
  const details = useDraft(({ draft }) =>
    DETAIL_FIELDS.filter(
      (path) =>
        draft && isFilled(getField(draft.body, path)) && (lens.id === "full" || lens.fields[path] !== "kept"),
    )
      .map((path) => FIELD_LABELS[path].toLowerCase())
      .join(),
  );
  if (!details) return null;
  const app = lens.id === "full" ? "An app with no fields for them" : lens.label;
  const what = listed(details.split(","));
  return (
    <div className={styles.details} data-field="sendsDetails">
      <Switch
        label="Put the details in the text"
        hint={isOn ? `${app} gets the ${what} ahead of the text.` : `${app} does not get the ${what}.`}
        checked={isOn}
        onChange={(next) => setSending("sendsDetails", next)}
      />
    </div>
  );
}

/** Only once the sections stand in another order than the one in which they are sent. */
export function SectionOrderSwitch(): ReactElement | null {
  const isOn = useDraft(({ draft }) => draft?.sendsSectionsAsShown ?? false);
  const isMoved = !isEqual(displayOrder(useField("sectionOrder")), SECTION_NAMES);
  if (!isOn && !isMoved) return null;
  return (
    <div data-field="sendsSectionsAsShown">
      <Switch
        label="Send the sections in this order"
        hint={
          isOn ? "An app with one text box gets them as they stand here." : `They are sent as ${FIXED_ORDER}.`
        }
        checked={isOn}
        onChange={(next) => setSending("sendsSectionsAsShown", next)}
      />
    </div>
  );
}
