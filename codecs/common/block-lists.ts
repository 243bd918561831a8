/** For apps that keep a list of switchable texts. */
import type { Block } from "../../shared/persona/persona.ts";
import { compose, isRecord, type Patch } from "../carriers/patch.ts";
import type { Wire } from "../carriers/wire.ts";
import { uniqueNames } from "./file-names.ts";

/** The items by block id, in list order. One with a missing or repeated id gets a steady one of ours. */
export function itemsById(items: Wire[]): Map<string, Wire> {
  const unique = uniqueNames();
  return new Map(
    items
      .filter(({ isObject }) => isObject)
      .map((item) => [unique(item.get("id").trimmed() ?? "block"), item]),
  );
}

/** The stored item with these values laid over it, or a new one. */
export function itemFor({ id }: Block, stored: ReadonlyMap<string, Wire>, values: Patch): Patch {
  return compose(stored.get(id)?.value ?? { id }, values);
}

/** As a patch by index while the list holds the same items in the same order, so that an edit touches only its value. */
export function listValues(stored: Wire, items: Patch[]): Patch | Patch[] {
  const present = stored.items();
  const isSameList =
    Array.isArray(stored.value) &&
    items.length > 0 &&
    present.length === items.length &&
    present.every(({ value }, index) => isRecord(value) && value.id === items[index]?.id);
  if (!isSameList) return items;
  const withInnerLists = (item: Patch, index: number): Patch =>
    Array.isArray(item.items)
      ? { ...item, items: listValues((present[index] as Wire).get("items"), item.items) }
      : item;
  return { ...items.map(withInnerLists) } as unknown as Patch;
}
