/** Scans a persona's lorebooks as the lens's export holds them, by that app's rules. */

import type { MacroValues } from "../../shared/lenses/macros.ts";
import { expandMacros } from "../../shared/lenses/macros.ts";
import { LENSES, type Lens } from "../../shared/lenses/platform-fields.ts";
import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";
import { type Lore, type LoreRules, placeLore, USUAL_LORE } from "../../shared/lorebook/placed-lore.ts";
import { scanLorebooks } from "../../shared/lorebook/scan.ts";
import type { ChatLine, PatternRunner, ScannedBook } from "../../shared/lorebook/scan-types.ts";
import type { Dialect } from "../common/lorebook-dialect.ts";
import { heldLorebook } from "../lorebook/tables.ts";
import { platformOf, targetFor } from "../registry.ts";

export interface LoreApp {
  lens: Lens;
  rules: LoreRules;
  dialect?: Dialect;
}

/** Undefined when no lorebook reaches that app. */
export function loreAppOf(lensId = "full"): LoreApp | undefined {
  const lens = LENSES.find(({ id }) => id === lensId);
  if (!lens) return undefined;
  if (lens.id === "full") return { lens, rules: USUAL_LORE };
  const { loreRules, lorebookTarget } = platformOf(targetFor(lens.target));
  return loreRules && { lens, rules: loreRules, dialect: lorebookTarget?.dialect };
}

export function heldBy({ dialect }: LoreApp, draft: LorebookDraft): LorebookDraft {
  return dialect ? heldLorebook(dialect, draft) : draft;
}

export interface Scene {
  chat: ChatLine[];
  values: MacroValues;
  /** One of the lens's prompt styles; its first when absent. */
  style?: string;
}

/** `books` are as `heldBy` gives them. */
export function loreIn(
  { lens, rules }: LoreApp,
  books: ScannedBook[],
  { chat, values, style = lens.previewStyles?.[0]?.id, runPatterns }: Scene & { runPatterns: PatternRunner },
): Lore {
  const fill = (text: string): string => expandMacros(text, lens.macros, values);
  const speakers = style && style === rules.dialogueStyle ? ["{{user}}", "{{char}}"].map(fill) : undefined;
  return placeLore(scanLorebooks(books, chat, { runPatterns, rules: rules.scan, fill }), rules, speakers);
}
