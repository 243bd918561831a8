import type { PersonaSummary } from "../../shared/library/shelf.ts";
import { bisect } from "./bisect.ts";

export const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
export const ascending = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Namesakes end up side by side, oldest first. */
function byName(a: PersonaSummary, b: PersonaSummary): number {
  return collator.compare(a.name, b.name) || ascending(a.createdAt, b.createdAt) || ascending(a.id, b.id);
}

/** After a save one persona moves, and finding its place beats collating thousands of names again. */
export function mergeByName(sorted: PersonaSummary[], arrivals: PersonaSummary[]): PersonaSummary[] {
  const [only, ...others] = arrivals;
  if (!only) return sorted;
  if (others.length) return [...sorted, ...arrivals].sort(byName);
  const place = bisect(sorted.length, (index) => byName(sorted[index] as PersonaSummary, only) > 0);
  return sorted.toSpliced(place, 0, only);
}

export function namesakesOf({ name }: PersonaSummary, sorted: PersonaSummary[]): PersonaSummary[] {
  const order = (index: number): number => collator.compare(sorted[index]?.name ?? "", name);
  return sorted.slice(
    bisect(sorted.length, (index) => order(index) >= 0),
    bisect(sorted.length, (index) => order(index) > 0),
  );
}
