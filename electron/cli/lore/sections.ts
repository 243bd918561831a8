import { asSentEntry } from "../../../shared/lorebook/placed-lore.ts";

/** A heading with its entries, or nothing when there are none. */
export function section(heading: string, entries: Parameters<typeof asSentEntry>[0][]): string[] {
  const lines = entries.map(asSentEntry).map(({ title, reason }) => `  ${title}: ${reason}`);
  return lines.length ? [heading, ...lines] : [];
}
