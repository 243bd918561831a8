import { Layers2 } from "lucide-react";
import type { ReactElement } from "react";
import { blockField } from "../../../shared/persona/blocks.ts";
import { FIELD_LABELS, type FieldPath } from "../../../shared/persona/body-fields.ts";
import { isMature } from "../../../shared/persona/rating.ts";
import { ChangeCard, Legend } from "../../history/change-card.tsx";
import { Popover } from "../../ui/popover.tsx";
import { editWhole, useDraft } from "../draft-store.ts";
import { differencesOf, variantIn } from "./differences.ts";
import styles from "./variants.module.css";

/** The variant on show against the base: in every part that is its own, or in `only`. */
export function Differences({ only }: { only?: string }): ReactElement {
  const { whole, draft, variant, stored } = useDraft();
  const changes = whole && variant ? differencesOf(whole, variant) : [];
  return (
    <div className={styles.differences}>
      {changes
        .filter(({ key }) => !only || key === only)
        .map((change) => (
          <ChangeCard
            key={change.key}
            change={change}
            sides={["Base", "Variant"]}
            isMature={[whole, draft].some((each) => each && isMature(each.body))}
            action={stored?.readOnly ? undefined : { label: "Reset", run: () => editWhole(change.restore) }}
          />
        ))}
      {!changes.length && <p className={styles.note}>It follows the base in everything.</p>}
    </div>
  );
}

export function DifferenceLegend(): ReactElement {
  return <Legend removed="Only in the base" added="Only in this variant" />;
}

type OverrideMarkProps = { path: FieldPath } | { field: string; label: string };

/** Shows where the variant on show has a value of its own. It opens the comparison with the base. */
export function OverrideMark(props: OverrideMarkProps): ReactElement | null {
  const { field, label } = "path" in props ? { field: props.path, label: FIELD_LABELS[props.path] } : props;
  const isOwn = useDraft(({ whole, variant: id }) => {
    const variant = id && variantIn(whole, id);
    if (!variant) return false;
    return "path" in props
      ? variant.overrides.includes(field)
      : field.slice(blockField("").length) in (variant.switches ?? {});
  });
  if (!isOwn) return null;
  const trigger = (
    <button
      type="button"
      className={styles.mark}
      data-override
      aria-label={`${label} differs from the base`}
      title="This variant's own. Compare with the base, or reset"
    >
      <Layers2 size={12} aria-hidden />
    </button>
  );
  return (
    <Popover label={`${label} against the base`} trigger={trigger}>
      <div className={styles.comparison}>
        <Differences only={field} />
        {field !== "media.portrait" && <DifferenceLegend />}
      </div>
    </Popover>
  );
}
