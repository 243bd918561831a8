import { z } from "zod";
import { stored } from "../stored-schema.ts";
import { keptForApps, lorebookEntry } from "./entry.ts";

/** @public Programs import it from here. */
export { lorebookName } from "./lorebook-name.ts";

export const lorebookId = z.uuid();

/** Where one is absent, the app's own setting holds. */
const lorebookSettings = stored({
  /** How many of the latest messages are searched for keys. */
  scanDepth: z.number().optional(),
  tokenBudget: z.number().optional(),
  /** The text of an entry that fires can fire others. */
  recursive: z.boolean().optional(),
  maxRecursion: z.number().optional(),
});
export type LorebookSettings = z.infer<typeof lorebookSettings>;

export const SETTING_LABELS: Record<keyof LorebookSettings, string> = {
  scanDepth: "Scan depth",
  tokenBudget: "Token budget",
  recursive: "Recursion",
  maxRecursion: "Recursion limit",
};

/** Everything that the editor changes: the unit of saving, undo and history. */
export const lorebookDraft = z.object({
  name: z.string(),
  description: z.string().optional(),
  settings: lorebookSettings,
  /** In the order in which they are listed. */
  entries: z.array(lorebookEntry),
  kept: keptForApps.optional(),
});
export type LorebookDraft = z.infer<typeof lorebookDraft>;

/** The draft alone, out of a record or anything else that holds one. */
export function lorebookDraftOf({
  name,
  description,
  settings,
  entries,
  kept,
}: LorebookDraft): LorebookDraft {
  return { name, ...(description && { description }), settings, entries, ...(kept && { kept }) };
}

export function newLorebook(name = ""): LorebookDraft {
  return { name, settings: {}, entries: [] };
}

export interface LorebookSummary {
  id: string;
  name: string;
  entryCount: number;
}
