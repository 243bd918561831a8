import { clamp } from "es-toolkit";
import type { ReactElement } from "react";
import { splitKeys } from "../../../shared/lorebook/entry-edits.ts";
import { Chips } from "../../ui/chips.tsx";
import { Select, TextInput } from "../../ui/inputs.tsx";

interface Optional<Value> {
  /** Undefined leaves it to a default, or to the app. */
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

interface CountProps extends Optional<number> {
  placeholder: string;
  min?: number;
  max?: number;
}

const MOST = 1_000_000_000;

export function CountInput({ value, onChange, placeholder, min = 0, max = MOST }: CountProps): ReactElement {
  return (
    <TextInput
      type="number"
      dir="ltr"
      {...{ min, max, placeholder }}
      value={String(value ?? "")}
      onChange={(typed) => onChange(typed ? clamp(Math.trunc(Number(typed)), min, max) : undefined)}
    />
  );
}

const ANSWERS = [
  { value: "undefined", label: "As the app" },
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

export function YesNoSelect({ value, onChange }: Optional<boolean>): ReactElement {
  return (
    <Select
      options={ANSWERS}
      value={String(value)}
      onChange={(answer) => onChange(answer === "undefined" ? undefined : answer === "true")}
    />
  );
}

interface KeysProps {
  label: string;
  keys: string[];
  entry: { useRegex?: boolean; caseSensitive?: boolean };
  placeholder?: string;
  onChange: (keys: string[]) => void;
}

export function KeysInput({ keys, entry: { useRegex, caseSensitive }, ...chips }: KeysProps): ReactElement {
  return (
    <Chips
      {...chips}
      values={keys}
      split={useRegex ? (text) => [text] : splitKeys}
      matchesCase={caseSensitive || useRegex}
    />
  );
}
