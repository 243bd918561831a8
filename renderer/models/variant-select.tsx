import type { ReactElement } from "react";
import { BASE_NAME } from "../../shared/persona/variants.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Select } from "../ui/inputs.tsx";

interface VariantSelectProps {
  "aria-label"?: string;
  /** Undefined for the base. */
  value: string | undefined;
  onChange: (variant: string | undefined) => void;
}

export function VariantSelect({ value = "", onChange, ...rest }: VariantSelectProps): ReactElement {
  const variants = useDraft(({ whole }) => whole?.variants) ?? [];
  const options = [{ id: "", name: BASE_NAME }, ...variants].map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  return <Select options={options} value={value} onChange={(id) => onChange(id || undefined)} {...rest} />;
}
