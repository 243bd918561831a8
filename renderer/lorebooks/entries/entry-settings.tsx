/** The settings that fold away. One table serves an entry's form and the change of many at once. */
import { isEqual } from "es-toolkit";
import type { ReactElement } from "react";
import {
  ENTRY_DEFAULTS,
  ENTRY_LABELS,
  type EntryField,
  type LorebookEntry,
  withDefaults,
} from "../../../shared/lorebook/entry.ts";
import { ENTRY_RANGES } from "../../../shared/lorebook/ranges.ts";
import { ENTRY_CHOICES } from "../../../shared/lorebook/setting-words.ts";
import { Field, Select, TextInput } from "../../ui/inputs.tsx";
import { Switch } from "../../ui/toggles.tsx";
import styles from "./entries.module.css";
import { CountInput, KeysInput, YesNoSelect } from "./setting-inputs.tsx";

export type Setting = Exclude<EntryField, "title" | "content" | "enabled">;

const HINTS: Partial<Record<Setting, string>> = {
  constant: "Sent on every turn, whatever the keys",
  scanDepth: "Messages searched",
  order: "The lower goes first",
  probability: "In percent",
  group: "One of a group is sent",
  sticky: "Messages it stays for",
  cooldown: "Messages it rests for",
  delay: "Messages it waits for",
  delayUntilRecursion: "From this round; 0 is off",
};

export const SETTING_GROUPS: Record<string, Setting[]> = {
  Matching: [
    "secondaryKeys",
    "logic",
    "scanDepth",
    "caseSensitive",
    "matchWholeWords",
    "selective",
    "useRegex",
  ],
  Placement: ["position", "depth", "role", "outlet", "order"],
  "Chance and timing": [
    "probability",
    "sticky",
    "cooldown",
    "delay",
    "group",
    "groupWeight",
    "groupOverride",
    "useProbability",
  ],
  "Other entries": ["delayUntilRecursion", "excludeRecursion", "preventRecursion"],
};

const defaults: Partial<LorebookEntry> = ENTRY_DEFAULTS;

/** The settings that are not as in a new entry. */
export function settingsMade(entry: LorebookEntry): Setting[] {
  return Object.values(SETTING_GROUPS)
    .flat()
    .filter(
      (setting) =>
        entry[setting] !== undefined && !isEqual(entry[setting], defaults[setting]) && counts(setting, entry),
    );
}

/** A setting that means nothing beside the others is left out of the form. */
function counts(setting: Setting, entry: LorebookEntry): boolean {
  const { position, secondaryKeys, group, probability } = withDefaults(entry);
  if (setting === "depth" || setting === "role") return position === "at-depth";
  if (setting === "outlet") return position === "outlet";
  if (setting === "logic" || setting === "selective") return secondaryKeys.length > 0;
  if (setting === "groupWeight" || setting === "groupOverride") return group !== "";
  return setting !== "useProbability" || probability !== ENTRY_DEFAULTS.probability;
}

interface SettingProps {
  setting: Setting;
  entry: LorebookEntry;
  /** `group` is given for typing, which shares an undo step. */
  onChange: (change: Partial<LorebookEntry>, group?: string) => void;
}

function Input({ setting, entry, onChange }: SettingProps): ReactElement {
  const value = entry[setting] ?? defaults[setting];
  const set = (next: unknown): void => onChange({ [setting]: next });
  const type = (next: unknown): void => onChange({ [setting]: next }, setting);
  const choices = ENTRY_CHOICES[setting];
  if (choices)
    return (
      <Select
        options={Object.entries(choices).map(([value, label]) => ({ value, label }))}
        value={String(value)}
        onChange={set}
      />
    );
  if (setting === "caseSensitive" || setting === "matchWholeWords")
    return <YesNoSelect value={entry[setting]} onChange={set} />;
  if (Array.isArray(value))
    return <KeysInput label={ENTRY_LABELS[setting]} keys={value} entry={entry} onChange={set} />;
  if (typeof value === "string") return <TextInput value={value} onChange={type} />;
  return (
    <CountInput
      placeholder={String(defaults[setting] ?? "As the lorebook")}
      min={ENTRY_RANGES[setting]?.min ?? Number.MIN_SAFE_INTEGER}
      max={ENTRY_RANGES[setting]?.max}
      value={entry[setting] as number | undefined}
      onChange={type}
    />
  );
}

export function SettingControl(props: SettingProps): ReactElement {
  const { setting, entry, onChange } = props;
  const [label, hint] = [ENTRY_LABELS[setting], HINTS[setting]];
  if (setting === "constant" || typeof defaults[setting] === "boolean")
    return (
      <div className={styles.wide}>
        <Switch
          label={label}
          hint={hint}
          checked={Boolean(entry[setting] ?? defaults[setting])}
          onChange={(isOn) => onChange({ [setting]: isOn })}
        />
      </div>
    );
  const span =
    setting === "secondaryKeys"
      ? styles.wide
      : ["position", "logic", "delayUntilRecursion"].includes(setting)
        ? styles.double
        : undefined;
  return (
    <Field label={label} hint={hint} className={span}>
      <Input {...props} />
    </Field>
  );
}

export function EntrySettings({ entry, onChange }: Omit<SettingProps, "setting">): ReactElement[] {
  return Object.entries(SETTING_GROUPS).map(([title, settings]) => (
    <fieldset key={title} className={styles.settings}>
      <legend>{title}</legend>
      {settings
        .filter((setting) => counts(setting, entry))
        .map((setting) => (
          <SettingControl key={setting} setting={setting} entry={entry} onChange={onChange} />
        ))}
    </fieldset>
  ));
}
