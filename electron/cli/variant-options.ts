import { Option } from "commander";

export interface VariantFlags {
  variant?: string;
  withDetails?: boolean;
}

export const variantOption = (): Option => new Option("--variant <name>", "a variant, in place of the base");

export const withDetailsOption = (): Option =>
  new Option(
    "--with-details",
    "put age, height, pronouns and traits into the text, where there is no field for them",
  );

export const allVariantsOption = (): Option =>
  new Option("--all-variants", "the base and every variant").conflicts("variant");
