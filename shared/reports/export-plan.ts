import { compact } from "es-toolkit";
import { z } from "zod";
import type { Loss } from "../lenses/losses.ts";
import type { Conflict } from "../merge/conflict.ts";

export const exportOptions = z.object({
  appendExtras: z.boolean().optional().describe("Adds prompt text that would stay behind to the text"),
  spellOutPronouns: z.boolean().optional().describe("Replaces pronoun macros that the target lacks"),
  withDetails: z
    .boolean()
    .optional()
    .describe("Puts age, height, pronouns and traits into the text, for a target with no field for them"),
  withLorebooks: z
    .boolean()
    .optional()
    .describe(
      "Takes the linked lorebooks along, or not. By default only the SillyTavern bundle and the Lumiverse archive do",
    ),
  variant: z.string().optional().describe("The name or id of a variant, to write in place of the base"),
  allVariants: z
    .boolean()
    .optional()
    .describe("Writes the base and every variant. Our own card does, unless this is false"),
});

export type ExportOptions = z.infer<typeof exportOptions>;

export interface TargetChoice {
  id: string;
  label: string;
  summary: string;
  /** The app that it is for. */
  group: string;
  /** One file of it holds a persona with all of its variants. */
  holdsVariants?: boolean;
}

export type Destination = "app" | "friend" | "paste";

export interface PersonaTargetChoice extends TargetChoice {
  destination: Destination;
  /** The file to offer first in its group. */
  isBest: boolean;
}

/** A file that an export would write, as far as it can be shown. */
export interface ShownFile {
  name: string;
  size: number;
  png?: Uint8Array;
  /** Of a picture, the data inside it. */
  text?: string;
  /** The paths in an archive. */
  entries?: string[];
}

export interface Refusal {
  persona: string;
  message: string;
}

/** Which export options would make a difference. */
export interface ExportOffers {
  appendExtras: boolean;
  spellOutPronouns: boolean;
}

export const NO_OFFERS: ExportOffers = { appendExtras: false, spellOutPronouns: false };

/** What an export would do, shown before anything is saved. */
export interface ExportPlan {
  fileNames: string[];
  /** Every field of every persona, the kept ones too. */
  report: Loss[];
  refused: Refusal[];
  offers: ExportOffers;
  /** Set when the personas link lorebooks that this target can take along. */
  lorebooks?: { count: number; isTaken: boolean };
  /** What to know before sharing the file. */
  cautions: string[];
}

export interface SavedExport {
  folder: string;
  fileNames: string[];
  steps: string[];
  /** These may say more than the plan did: damage to a picture shows only when it is decoded. */
  refusals: string[];
  cautions: string[];
}

export interface SendChange {
  /** The persona in the library. */
  id: string;
  key: string;
  name: string;
  /** The name of the variant that it is a copy of. */
  variant?: string;
  action: "add" | "update";
  /** The text in the install now, and after the change. */
  before: string;
  after: string;
  hasNewPortrait?: boolean;
  /** What else an update changes, such as "name" or "placement". */
  alsoChanged?: string[];
  /** Where both sides changed the same thing. For a portrait, theirs is the one in the install. */
  conflicts: Conflict[];
  /** A conflict has no side yet, so this persona is left as it is. */
  isHeld: boolean;
}

export function changedParts({ before, after, hasNewPortrait, alsoChanged = [] }: SendChange): string[] {
  return compact([before !== after && "the text", hasNewPortrait && "the portrait", ...alsoChanged]);
}

export interface SendPlan {
  folder: string;
  changes: SendChange[];
  /** The lorebooks that would be added. */
  books: string[];
  /** Those that would get our edits. One that was changed there too is left as it is. */
  updatedBooks: string[];
  losses: Loss[];
  refused: Refusal[];
  offers: ExportOffers;
}

export function hasWork({ books, updatedBooks, changes }: SendPlan): boolean {
  return (
    books.length + updatedBooks.length > 0 ||
    changes.some((change) => change.action === "add" || changedParts(change).length > 0)
  );
}
