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
import { RadioGroup } from "radix-ui";
import { memo, type ReactElement, useEffect, useId, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { countOf } from "../../../shared/library/wording.ts";
import { BASE_NAME } from "../../../shared/persona/variants.ts";
import { runCommand } from "../../actions/commands.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { useDraft } from "../draft-store.ts";
import { ownFields } from "./differences.ts";
import { deleteVariant, duplicateVariant, showVariant, showVariantDialog } from "./variant-actions.ts";
import styles from "./variants.module.css";

/** The base's value among the variants' ids. */
const BASE = " base";
/** With more, some may be scrolled out of sight, so a menu lists them all. */
const ALWAYS_IN_SIGHT = 3;

const show = (value: string): void => showVariant(value === BASE ? undefined : value);

function DifferenceCount(): ReactElement {
  const count = useDraft(({ whole, variant }) => ownFields(whole, variant).length);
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

export const VariantBar = memo(function VariantBar(): ReactElement | null {
  // Two flat lists, so that typing in a variant does not render the bar.
  const ids = useDraft(useShallow(({ whole }) => whole?.variants?.map(({ id }) => id) ?? []));
  const names = useDraft(useShallow(({ whole }) => whole?.variants?.map(({ name }) => name) ?? []));
  const variant = useDraft((state) => state.variant);
  const isReadOnly = useDraft(({ stored }) => stored?.readOnly);
  const labelId = useId();
  const strip = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what moves the chosen one
  useEffect(() => {
    strip.current
      ?.querySelector("[aria-checked=true]")
      ?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [variant, ids, names]);
  if (!ids.length) return null;

  const chosen = variant ?? BASE;
  const choices = [
    { value: BASE, label: BASE_NAME },
    ...ids.map((value, index) => ({ value, label: names[index] ?? "" })),
  ];
  return (
    <div className={styles.bar} data-variants>
      <span id={labelId} className={styles.caption}>
        Variant
      </span>
      <RadioGroup.Root
        ref={strip}
        className={styles.strip}
        aria-labelledby={labelId}
        value={chosen}
        onValueChange={show}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY })}
      >
        {choices.map(({ value, label }) => (
          <RadioGroup.Item
            key={value}
            value={value}
            dir="auto"
            title={label}
            className={styles.tab}
            onDoubleClick={() => value !== BASE && !isReadOnly && showVariantDialog("rename")}
          >
            {label}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      {ids.length > ALWAYS_IN_SIGHT && (
        <Menu
          align="end"
          trigger={<IconButton icon={ChevronDown} size="sm" label="All variants" />}
          items={choices.map(({ value, label }) => ({
            label,
            checked: value === chosen,
            onSelect: () => show(value),
          }))}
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
      {variant && <DifferenceCount />}
      <Menu
        align="end"
        trigger={<IconButton icon={Ellipsis} size="sm" label="Variant actions" disabled={isReadOnly} />}
        items={() => actionsFor(variant, ids.length)}
      />
    </div>
  );
});
