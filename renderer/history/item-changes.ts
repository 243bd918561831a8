import { compact, intersection, isEqual, unionBy } from "es-toolkit";
import type { Change } from "./change.ts";

export interface ListKind<Draft, Item> {
  noun: string;
  itemsOf(draft: Draft): Item[];
  withItems(draft: Draft, items: Item[]): Draft;
  nameOf(item: Item): string;
  headingOf(item: Item): Pick<Change, "key" | "label">;
  describe(item: Item, draft: Draft): string;
}

/** One change for each item that came, went or differs, and one for their order. */
export function itemChanges<Draft, Item extends { id: string }>(
  kind: ListKind<Draft, Item>,
  version: Draft,
  present: Draft,
): Change<Draft>[] {
  const [then, now] = [kind.itemsOf(version), kind.itemsOf(present)];
  const byId = (items: Item[]): Map<string, Item> => new Map(items.map((item) => [item.id, item]));
  const [thenById, nowById] = [byId(then), byId(now)];
  const changes = unionBy(then, now, ({ id }) => id).flatMap((item): Change<Draft>[] => {
    const [old, current] = [thenById.get(item.id), nowById.get(item.id)];
    if (isEqual(old, current)) return [];
    function restore(draft: Draft): Draft {
      const items = kind.itemsOf(draft);
      const at = items.findIndex(({ id }) => id === item.id);
      return kind.withItems(
        draft,
        items.toSpliced(at < 0 ? then.indexOf(item) : at, at < 0 ? 0 : 1, ...compact([old])),
      );
    }
    return [
      {
        ...kind.headingOf(item),
        before: old ? kind.describe(old, version) : "",
        after: current ? kind.describe(current, present) : "",
        restore,
      },
    ];
  });

  const idsOf = (items: Item[]): string[] => items.map(({ id }) => id);
  const order = intersection(idsOf(then), idsOf(now));
  if (isEqual(order, intersection(idsOf(now), order))) return changes;
  const names = (ids: string[]): string =>
    ids.flatMap((id) => compact([nowById.get(id)]).map(kind.nameOf)).join(", ");
  const ranks = new Map(order.map((id, at) => [id, at]));
  const rank = ({ id }: Item): number => ranks.get(id) ?? order.length;
  return [
    ...changes,
    {
      key: kind.noun,
      label: `Order of the ${kind.noun}`,
      before: names(order),
      after: names(intersection(idsOf(now), order)),
      restore: (draft) =>
        kind.withItems(
          draft,
          kind.itemsOf(draft).toSorted((one, other) => rank(one) - rank(other)),
        ),
    },
  ];
}
