import type { PersonaSummary } from "../../../shared/library/shelf.ts";
import { bisect } from "./bisect.ts";

const FEW = 200;

export const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
export const ascending = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Namesakes end up side by side, oldest first. */
function byName(a: PersonaSummary, b: PersonaSummary): number {
  return collator.compare(a.name, b.name) || ascending(a.createdAt, b.createdAt) || ascending(a.id, b.id);
}

/** After a save or a sync a few personas move, and finding their places beats collating thousands of names again. */
export function mergeByName(sorted: PersonaSummary[], arrivals: PersonaSummary[]): PersonaSummary[] {
  if (arrivals.length > FEW) return [...sorted, ...arrivals].sort(byName);
  const merged = [...sorted];
  for (const arrival of arrivals) {
    const place = bisect(merged.length, (index) => byName(merged[index] as PersonaSummary, arrival) > 0);
    merged.splice(place, 0, arrival);
  }
  return merged;
}

export function namesakesOf({ name }: PersonaSummary, sorted: PersonaSummary[]): PersonaSummary[] {
  const order = (index: number): number => collator.compare(sorted[index]?.name ?? "", name);
  return sorted.slice(
    bisect(sorted.length, (index) => order(index) >= 0),
    bisect(sorted.length, (index) => order(index) > 0),
  );
}
