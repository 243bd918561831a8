import type { PlacedLore } from "../lorebook/placed-lore.ts";
import type { Role } from "../persona/persona.ts";

/** One message in the outline of a chat. */
export interface OutlineRow {
  role: Role;
  /** What the message is, such as "Main prompt" or "Author's note". */
  label: string;
  /** The row that holds the persona's text. The others only show what surrounds it. */
  isPersona?: boolean;
  /** What the app puts around the text, inside the same message. */
  before?: string;
  after?: string;
  /** How many messages follow a row that is put into the chat. */
  depth?: number;
  lore?: PlacedLore;
}

export interface PromptPreview {
  /** The persona's block with its macros as typed. Empty when the app sends nothing. */
  raw: string;
  /** The same, with the macros that this app knows filled in. */
  expanded: string;
  outline: OutlineRow[];
  /** What a reader should know about this preview, a sentence each. */
  notes: string[];
}
