/** What a splice changed, in the units in which an app's API is written to. */
import { isEqual, pickBy } from "es-toolkit";
import type { Patch } from "../carriers/patch.ts";
import type { Wire } from "../carriers/wire.ts";
import type { ReadLorebook } from "./read.ts";

export interface RecordChanges {
  book: Patch;
  added: Patch[];
  /** Each record as it was, with its changed keys whole. */
  changed: { record: Wire; values: Patch }[];
  removed: Wire[];
}

function changedKeys(before: Wire, after: Wire): Patch {
  return pickBy(
    after.value as Patch,
    (value, key) => key !== "entries" && !isEqual(value, before.get(key).value),
  );
}

/** The entries of both have the same ids. */
export function recordChanges(before: ReadLorebook, after: ReadLorebook): RecordChanges {
  const byId = ({ draft, records }: ReadLorebook): Map<string, Wire> =>
    new Map(draft.entries.map(({ id }, index) => [id, records[index] as Wire]));
  const [was, now] = [byId(before), byId(after)];
  const { bookIn } = before.dialect;
  return {
    book: changedKeys(bookIn(before.root), bookIn(after.root)),
    added: [...now].flatMap(([id, record]) => (was.has(id) ? [] : [record.value as Patch])),
    changed: [...was].flatMap(([id, record]) => {
      const values = changedKeys(record, now.get(id) ?? record);
      return Object.keys(values).length ? { record, values } : [];
    }),
    removed: [...was].flatMap(([id, record]) => (now.has(id) ? [] : record)),
  };
}

export const isEmpty = ({ book, added, changed, removed }: RecordChanges): boolean =>
  !Object.keys(book).length && !added.length && !changed.length && !removed.length;
