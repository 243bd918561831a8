import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { DropdownMenu, ContextMenu as RadixContextMenu } from "radix-ui";
import type { ReactElement } from "react";
import { classNames } from "./class-names.ts";
import styles from "./floating.module.css";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  /** Quiet text at the end of the row, such as a shortcut. */
  hint?: string;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  onSelect?: () => void;
  /** Makes this a submenu. */
  items?: MenuEntry[];
}

/** `false` is skipped, so that an entry can be written as `condition && {...}`. */
export type MenuEntry = MenuItem | "separator" | false;

interface EntriesProps {
  kit: typeof DropdownMenu | typeof RadixContextMenu;
  /** A function is called only when the menu opens. */
  items: MenuEntry[] | (() => MenuEntry[]);
}

function Row({ kit, item }: Pick<EntriesProps, "kit"> & { item: MenuItem }): ReactElement {
  const { label, icon: Icon, hint, checked, danger, disabled, onSelect, items } = item;
  const row = { className: classNames(styles.item, danger && styles.danger), disabled };
  const face = (
    <>
      {Icon && <Icon size={15} aria-hidden />}
      <span className={styles.label}>{label}</span>
      {hint && <span className={styles.hint}>{hint}</span>}
      {checked && <Check size={15} aria-hidden />}
    </>
  );
  if (items) {
    return (
      <kit.Sub>
        <kit.SubTrigger {...row}>
          {face}
          <ChevronRight size={15} aria-hidden />
        </kit.SubTrigger>
        <kit.Portal>
          <kit.SubContent className={styles.menu} collisionPadding={8}>
            <Entries kit={kit} items={items} />
          </kit.SubContent>
        </kit.Portal>
      </kit.Sub>
    );
  }
  if (checked === undefined)
    return (
      <kit.Item {...row} onSelect={() => onSelect?.()}>
        {face}
      </kit.Item>
    );
  return (
    <kit.CheckboxItem {...row} checked={checked} onSelect={() => onSelect?.()}>
      {face}
    </kit.CheckboxItem>
  );
}

function Entries({ kit, items }: EntriesProps): ReactElement[] {
  const entries = (typeof items === "function" ? items() : items).filter((entry) => entry !== false);
  return entries.map((entry, index) => {
    const key = String(index);
    return entry === "separator" ? (
      <kit.Separator key={key} className={styles.separator} />
    ) : (
      <Row key={key} kit={kit} item={entry} />
    );
  });
}

interface MenuProps extends Pick<EntriesProps, "items"> {
  trigger: ReactElement;
  align?: "start" | "end";
  onOpenChange?: (open: boolean) => void;
}

export function Menu({ trigger, items, align = "start", onOpenChange }: MenuProps): ReactElement {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8}>
          <Entries kit={DropdownMenu} items={items} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ContextMenuProps extends Pick<EntriesProps, "items"> {
  children: ReactElement;
  onOpenChange?: (open: boolean) => void;
}

export function ContextMenu({ children, items, onOpenChange }: ContextMenuProps): ReactElement {
  return (
    <RadixContextMenu.Root modal={false} onOpenChange={onOpenChange}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content className={styles.menu} collisionPadding={8}>
          <Entries kit={RadixContextMenu} items={items} />
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}
