export interface LorebookSummary {
  /** The hash of the book's bytes, so a book is stored once however often it arrives. */
  id: string;
  name: string;
  entryCount: number;
}

export interface LorebookEntry {
  title: string;
  keys: string[];
  content: string;
  enabled: boolean;
  /** Sent on every turn, whatever the keys. */
  constant: boolean;
}

export interface Lorebook extends LorebookSummary {
  entries: LorebookEntry[];
}
