import { isEqual } from "es-toolkit";
import type { PersonaDraft } from "../persona/persona.ts";
import type { Ask } from "./conflict.ts";

/** What each step of a merge works from. `base` and `theirs` are as the copy's own format reads them. */
export interface Sides {
  /** Absent when the two are not known ever to have agreed. */
  base?: PersonaDraft;
  theirs: PersonaDraft;
  /** Whether the copy's format would hold these two alike. */
  readsAlike(one: PersonaDraft, other: PersonaDraft): boolean;
  /** With no base, what they lack is no reason to ask: for two personas that become one. */
  onlyAdds?: boolean;
  ask: Ask;
}

/** Ours without what they removed, and with what they added. */
export function mergedList<Item>(base: Item[], ours: Item[], theirs: Item[]): Item[] {
  const kept = ours.filter((item) => theirs.includes(item) || !base.includes(item));
  return [...kept, ...theirs.filter((item) => !base.includes(item) && !ours.includes(item))];
}

/** Ours in their order, where they changed it. */
export function reordered<Item extends { id: string }>(
  items: Item[],
  baseOrder: string[],
  theirOrder: string[],
): Item[] {
  const [byId, known] = [new Map(items.map((item) => [item.id, item])), new Set(baseOrder)];
  const common = new Set(theirOrder.filter((id) => known.has(id) && byId.has(id)));
  const before = baseOrder.filter((id) => common.has(id));
  if (isEqual([...common], before)) return items;
  const moved = common.values();
  return items.map((item) => (common.has(item.id) && byId.get(moved.next().value ?? "")) || item);
}
