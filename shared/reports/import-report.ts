import type { LorebookSummary } from "../lorebook/lorebook.ts";
import type { Conflict } from "../merge/conflict.ts";

/**
 * `same`: the library has it already. `different`: the library has another copy of it, and nothing is done
 * until the user chooses. `character`: held back until the user asks for it as a persona.
 * `guess`: the same for a text file, which may be anything. Only the window holds one back.
 */
export type PersonaOutcome = "added" | "updated" | "same" | "different" | "character" | "guess";

export interface PersonaResult {
  key: string;
  name: string;
  outcome: PersonaOutcome;
  /** The persona in the library; for `different`, the copy that is already there. */
  id?: string;
  /** The name of the variant that it is a copy of. */
  variant?: string;
  isDefault?: boolean;
  /** The paths of the fields that both sides changed. For `different` and `updated`. */
  conflicts?: string[];
  /** The names of those that are blocks or variants, whose paths hold only an id. */
  conflictNames?: Record<string, string>;
  /** No link says that it is that persona's copy: it only looks like one. */
  isLikeness?: boolean;
}

/** For `different`, the id is that of the lorebook that is already there. */
export interface LorebookResult extends LorebookSummary, Pick<PersonaResult, "key" | "isLikeness"> {
  outcome: Exclude<PersonaOutcome, "character" | "guess">;
  /** What both sides changed. For `different` and `updated`. */
  conflicts?: Conflict[];
  /** For `different`: what an update would do without a conflict, a sentence each. */
  changes?: string[];
  /** For `different`: the other lorebooks that are joined in the copy, which an update reaches too. */
  joinedWith?: string[];
}

export interface FileResult {
  path: string;
  /** The path from what was dropped onwards. */
  name: string;
  format: string | null;
  formatLabel?: string;
  personas: PersonaResult[];
  /** The lorebook that the file is, or those that came with its personas. */
  lorebooks: LorebookResult[];
  /** Its name, when the file is a lorebook. */
  lorebook?: string;
  /** A plain picture, which can become a portrait. */
  isPicture?: boolean;
  warnings: string[];
  error: string | null;
}

export interface ImportReport {
  files: FileResult[];
  /** Files met in folders and zips that have nothing to do with personas. */
  passedOver: number;
  /** Some of those are texts or sheets in a plain folder, which were not asked for. */
  hasUnreadTexts?: boolean;
  isCancelled: boolean;
}

export const IMPORT_CHOICES = ["update", "keep-both", "as-persona"] as const;
export type ImportChoice = (typeof IMPORT_CHOICES)[number];

export const CHARACTER_REFUSAL = "This is a character card, not a persona.";
export const UNREAD_TEXTS = "Its text files were passed over.";
