import { outlineWithLore } from "../../../shared/lenses/outline.ts";
import { lensFor } from "../../../shared/lenses/platform-fields.ts";
import type { OutlineRow } from "../../../shared/lenses/preview.ts";
import { asSentEntry, loreText, sentEntries } from "../../../shared/lorebook/placed-lore.ts";
import { tokensIn } from "../../../shared/token-count.ts";
import { previewFound } from "../../use-cases/loose-files.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { section } from "../lore/sections.ts";
import { type JsonFlag, printNote, printResult, usageError } from "../output.ts";
import type { VariantFlags } from "../variant-options.ts";
import { choosePersona, personasIn } from "./choose.ts";

interface PreviewFlags extends JsonFlag, VariantFlags {
  lens: string;
  persona?: string;
  style?: string;
  macros?: "raw" | "expanded";
  asPersona?: boolean;
  textFiles?: boolean;
  message?: string[];
}

/** Each message under its label, with the persona's text and the lore in their places. */
function outlined(rows: OutlineRow[], text: string, view: "raw" | "expanded"): string {
  return rows
    .flatMap(({ role, label, isPersona, before, after, lore }) => [
      `[${role}: ${label}]`,
      ...(isPersona ? [before, text, after] : [lore?.[view]]),
    ])
    .filter(Boolean)
    .join("\n");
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
  const all = await personasIn([path], flags);
  const chosen =
    flags.persona && all.length
      ? choosePersona(all, flags.persona)
      : (all.find(({ isDefault }) => isDefault) ?? all[0]);
  if (!chosen) return;
  const asked = { ...flags, persona: chosen, lens: lens.id, messages: flags.message };
  const { lore, ...built } = await previewFound(workbench(), asked);
  const view = flags.macros ?? (lens.expandsMacrosLater ? "raw" : "expanded");
  const text = built[view];
  const tokens = tokensIn(text);
  const withLore = lore && {
    lore: lore.placed.map(({ slot, role, depth, entries, ...texts }) => ({
      ...{ slot, role, depth, text: texts[view], tokens: tokensIn(texts[view]) },
      entries: entries.map(asSentEntry),
    })),
    tokensWithLore: tokensIn([text, loreText(lore, view)].filter(Boolean).join("\n")),
  };
  printResult(flags, { text, tokens, ...withLore }, () =>
    flags.message ? outlined(outlineWithLore(built.outline, lore?.placed ?? []), text, view) : text,
  );
  const remarks = [
    "",
    `${tokens} tokens (o200k_base)${withLore?.lore.length ? `, ${withLore.tokensWithLore} with lore` : ""}`,
    ...section(flags.message ? "Lore" : "Lore, which --message shows in place", sentEntries(lore)),
    ...section("Nearly fired", lore?.near ?? []),
    ...built.notes,
  ];
  for (const note of [...(flags.json ? [] : remarks), ...(lore?.notes ?? [])]) printNote(note);
}
