import type { ReactElement } from "react";
import type { Variant } from "../../shared/persona/persona.ts";
import type { ExportOptions } from "../../shared/reports/export-plan.ts";
import { variantOnShow } from "../editor/draft-store.ts";
import { Field, Select } from "../ui/inputs.tsx";

/** Which copies to make: one of these two, or a variant's id. */
export const ONLY_BASE = " base";
export const ALL_VARIANTS = " all";
/** The persona itself: with its variants where the file holds them, and else the base. */
export const WHOLE = " whole";

/** What an export or a send starts with. */
export function choiceOnShow([only, ...others]: string[]): string {
  return (only && !others.length && variantOnShow(only)) || ONLY_BASE;
}

export function variantOptions(choice: string): Pick<ExportOptions, "variant" | "allVariants"> {
  return choice === ONLY_BASE || choice === ALL_VARIANTS
    ? { allVariants: choice === ALL_VARIANTS }
    : { variant: choice };
}

interface VariantChoiceProps {
  variants: Pick<Variant, "id" | "name">[] | undefined;
  /** Several personas have no variant in common to choose. */
  isMany: boolean;
  /** The file holds a persona together with its variants. */
  holdsVariants?: boolean;
  value: string;
  onChange: (choice: string) => void;
}

export function VariantChoice({
  variants,
  isMany,
  holdsVariants,
  ...select
}: VariantChoiceProps): ReactElement | null {
  if (!variants?.length) return null;
  const options = [
    { value: ONLY_BASE, label: "The base" },
    ...(isMany ? [] : variants.map(({ id, name }) => ({ value: id, label: name }))),
    { value: ALL_VARIANTS, label: "The base and every variant" },
  ];
  const isApart = !holdsVariants && select.value !== ONLY_BASE;
  return (
    <Field
      label="Variant"
      hint={isApart && "A variant arrives as a persona of its own, under the same name."}
    >
      <Select options={options} {...select} />
    </Field>
  );
}
