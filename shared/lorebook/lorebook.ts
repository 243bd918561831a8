/** A lorebook's UUID is made from the hash of the file that it came as, so it is stored once however often it arrives. */
export function lorebookIdOf(hash: string): string {
  return `${hash.slice(0, 8)}-${hash.slice(8, 12)}-8${hash.slice(12, 15)}-8${hash.slice(15, 18)}-${hash.slice(18, 30)}`;
}

export interface LorebookSummary {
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
