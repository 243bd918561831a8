import type { LucideIcon } from "lucide-react";
import { RadioGroup, Tabs as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { classNames } from "./class-names.ts";
import styles from "./tabs.module.css";

export interface Choice<Value extends string> {
  value: Value;
  label: string;
  icon?: LucideIcon;
}

interface Chosen<Value extends string> {
  value: Value;
  onChange: (value: Value) => void;
  className?: string;
}

/** Holds one `TabList` and a `TabPanel` for each of its options, anywhere below it. */
export function Tabs<Value extends string>({
  onChange,
  ...rest
}: Chosen<Value> & { orientation?: "vertical"; children: ReactNode }): ReactElement {
  return <Radix.Root onValueChange={(value) => onChange(value as Value)} {...rest} />;
}

export function TabList({
  label,
  options,
  className,
}: {
  label: string;
  options: readonly Choice<string>[];
  className?: string;
}): ReactElement {
  return (
    <Radix.List aria-label={label} className={classNames(styles.tabs, className)}>
      {options.map(({ value, label, icon: Icon }) => (
        <Radix.Trigger key={value} value={value} className={styles.tab}>
          {Icon && <Icon size={15} aria-hidden />}
          {label}
        </Radix.Trigger>
      ))}
    </Radix.List>
  );
}

export function TabPanel({ className, ...rest }: Radix.TabsContentProps): ReactElement {
  return <Radix.Content className={classNames(styles.panel, className)} {...rest} />;
}

interface SegmentedProps<Value extends string> extends Chosen<Value> {
  label: string;
  options: readonly Choice<Value>[];
  iconsOnly?: boolean;
}

export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
  iconsOnly,
  className,
}: SegmentedProps<Value>): ReactElement {
  return (
    <RadioGroup.Root
      aria-label={label}
      className={classNames(styles.segmented, className)}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
    >
      {options.map(({ value, label, icon: Icon }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          className={styles.segment}
          {...(iconsOnly && { "aria-label": label, title: label })}
        >
          {Icon && <Icon size={14} aria-hidden />}
          {!iconsOnly && label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
