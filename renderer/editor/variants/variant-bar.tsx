import {
  ArrowUpDown,
  ChevronDown,
  Combine,
  Copy,
  Ellipsis,
  Layers2,
  PenLine,
  Plus,
  Split,
  Trash2,
} from "lucide-react";
import { memo, type ReactElement, useId } from "react";
import { countOf } from "../../../shared/library/wording.ts";
import { BASE_NAME } from "../../../shared/persona/variants.ts";
import { runCommand } from "../../actions/commands.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { useDraft } from "../draft-store.ts";
import { ownFields } from "./differences.ts";
import { deleteVariant, duplicateVariant, showVariant, showVariantDialog } from "./variant-actions.ts";
import { VariantTabs } from "./variant-tabs.tsx";
import styles from "./variants.module.css";

/** With more, some may be scrolled out of sight, so a menu lists them all. */
const ALWAYS_IN_SIGHT = 3;

function DifferenceCount(): ReactElement | null {
  const count = useDraft(({ whole, variant }) => (variant ? ownFields(whole, variant).length : undefined));
  if (count === undefined) return null;
  const label = count ? countOf(count, "difference") : "Same as the base";
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={Layers2}
      aria-label={label}
      title="Compare with the base"
      onClick={() => showVariantDialog("compare")}
    >
      <span className={styles.wide}>{label}</span>
      <span className={styles.narrow}>{count}</span>
    </Button>
  );
}

function actionsFor(id: string | undefined, count: number): MenuEntry[] {
  return [
    ...(id
      ? ([
          { label: "Rename…", icon: PenLine, onSelect: () => showVariantDialog("rename") },
          { label: "Duplicate", icon: Copy, onSelect: () => duplicateVariant(id) },
          { label: "Split off as a persona…", icon: Split, onSelect: () => showVariantDialog("split") },
          { label: "Delete", icon: Trash2, danger: true, onSelect: () => deleteVariant(id) },
          "separator",
        ] satisfies MenuEntry[])
      : []),
    count > 1 && {
      label: "Reorder variants…",
      icon: ArrowUpDown,
      onSelect: () => showVariantDialog("reorder"),
    },
    { label: "Turn namesakes into variants…", icon: Combine, onSelect: () => runCommand("combine") },
  ];
}

function everyVariant(): MenuEntry[] {
  const { whole, variant } = useDraft.getState();
  return [{ id: undefined, name: BASE_NAME }, ...(whole?.variants ?? [])].map(({ id, name }) => ({
    label: name,
    checked: id === variant,
    onSelect: () => showVariant(id),
  }));
}

export const VariantBar = memo(function VariantBar(): ReactElement | null {
  const count = useDraft(({ whole }) => whole?.variants?.length ?? 0);
  const isReadOnly = useDraft(({ stored }) => stored?.readOnly);
  const labelId = useId();
  if (!count) return null;
  return (
    <div className={styles.bar} data-variants>
      <span id={labelId} className={styles.caption}>
        Variant
      </span>
      <VariantTabs labelId={labelId} />
      {count > ALWAYS_IN_SIGHT && (
        <Menu
          align="end"
          trigger={<IconButton icon={ChevronDown} size="sm" label="All variants" />}
          items={everyVariant}
        />
      )}
      <IconButton
        icon={Plus}
        size="sm"
        label="Add a variant"
        className={styles.add}
        disabled={isReadOnly}
        onClick={() => showVariantDialog("new")}
      />
      <DifferenceCount />
      <Menu
        align="end"
        trigger={<IconButton icon={Ellipsis} size="sm" label="Variant actions" disabled={isReadOnly} />}
        items={() => actionsFor(useDraft.getState().variant, count)}
      />
    </div>
  );
});
