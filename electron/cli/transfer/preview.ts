import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { lensFor } from "../../../shared/lenses/platform-fields.ts";
import { previewFound } from "../../use-cases/loose-files.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { type JsonFlag, printNote, printResult, usageError } from "../output.ts";
import type { VariantFlags } from "../variant-options.ts";
import { choosePersona, personasIn } from "./choose.ts";

interface PreviewFlags extends JsonFlag, VariantFlags {
  lens: string;
  persona?: string;
  style?: string;
  macros?: "raw" | "expanded";
  asPersona?: boolean;
}

export async function preview(path: string, flags: PreviewFlags): Promise<void> {
  const lens = lensFor(flags.lens);
  const styles = lens.previewStyles?.map(({ id }) => id) ?? [];
  if (flags.style && !styles.includes(flags.style)) {
    throw usageError(
      styles.length
        ? `The styles of ${lens.label} are ${styles.join(", ")}.`
        : `${lens.label} has no styles.`,
    );
  }
  const all = await personasIn([path], flags.asPersona);
  const chosen =
    flags.persona && all.length
      ? choosePersona(all, flags.persona)
      : (all.find(({ isDefault }) => isDefault) ?? all[0]);
  if (!chosen) return;
  const built = await previewFound(workbench(), { ...flags, persona: chosen, lens: lens.id });
  const text = built[flags.macros ?? (lens.expandsMacrosLater ? "raw" : "expanded")];
  // A persona may well spell out a tokenizer's special tokens; they are counted as the text they are.
  const tokens = countTokens(text, { disallowedSpecial: new Set() });
  printResult(flags, { text, tokens }, () => text);
  if (!flags.json) printNote(["", `${tokens} tokens (o200k_base)`, ...built.notes].join("\n"));
}
