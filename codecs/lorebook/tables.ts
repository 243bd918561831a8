/** From a record of a file to our values and back, by a dialect's tables. */
import { isEqual, memoize, omitBy } from "es-toolkit";
import {
  type FullEntry,
  type KeptForApps,
  type LorebookEntry,
  newEntry,
  withDefaults,
  withoutDefaults,
} from "../../shared/lorebook/entry.ts";
import { type LorebookDraft, lorebookDraftOf } from "../../shared/lorebook/lorebook.ts";
import { withPlainPatterns, withSlashedPatterns } from "../../shared/lorebook/patterns.ts";
import { compose, isRecord, type Patch, patchAt } from "../carriers/patch.ts";
import { Wire } from "../carriers/wire.ts";
import type { BookValues, Column, Dialect, Table } from "../common/lorebook-dialect.ts";
import { lorebookTargetOf } from "../registry.ts";

const NOTHING = new Wire(undefined);

export const at = (record: Wire, key: string): Wire => record.get(...key.split("."));

const columnsOf = <Holder>({ columns }: Table<Holder>): [keyof Holder, Column<unknown>][] =>
  Object.entries(columns) as [keyof Holder, Column<unknown>][];

const keyIn = (record: Wire, { keys }: Column<unknown>): string =>
  (keys.length > 1 && keys.find((key) => at(record, key).exists)) || (keys[0] as string);

function readColumns<Holder>(table: Table<Holder>, record: Wire): Partial<Holder> {
  const values = columnsOf(table).map(([field, column]) => [
    field,
    column.read(at(record, keyIn(record, column))),
  ]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

function writeColumns<Holder>(table: Table<Holder>, holder: Holder, record: Wire): Patch {
  return patchAt(
    columnsOf(table).map(([field, column]) => [
      keyIn(record, column).split("."),
      column.write(holder[field]),
    ]),
  );
}

const knownKeys = memoize(
  (table: Table<object> & Partial<Pick<Dialect["entry"], "idKey" | "placeKey" | "borrowed">>) => {
    const { localKeys = [], idKey = "entries", placeKey = idKey, borrowed } = table;
    const ofColumns = columnsOf(table).flatMap(([, { keys }]) => keys);
    return new Set([...ofColumns, ...localKeys, idKey, placeKey, ...Object.values(borrowed?.keys ?? {})]);
  },
);

/** Whether a value says no more than a new record would. */
function isUsual(value: unknown, usual: unknown): boolean {
  if (value === undefined || value === null || isEqual(value, usual)) return true;
  if (typeof value === "object") return Object.values(value).every((inner) => isUsual(inner, undefined));
  return !usual && (value === "" || value === false);
}

/** Objects in which keys that we know lie among others. */
const BAGS = ["extensions", "metadata"];

function otherValues(record: unknown, known: Set<string>, blank: Patch = {}, prefix = ""): Patch {
  const members = Object.entries(isRecord(record) ? record : {})
    .filter(([key]) => !known.has(prefix + key))
    .map(
      ([key, value]) =>
        [
          key,
          !prefix && BAGS.includes(key) && isRecord(value) ? otherValues(value, known, {}, `${key}.`) : value,
        ] as const,
    );
  return Object.fromEntries(members.filter(([key, value]) => !isUsual(value, blank[key])));
}

function keptOf(...parts: [platform: string, values: Patch][]): KeptForApps | undefined {
  const kept: KeptForApps = {};
  for (const [platform, values] of parts)
    if (Object.keys(values).length) kept[platform] = { ...kept[platform], ...values };
  return Object.keys(kept).length ? kept : undefined;
}

export function readEntry({ entry: table, platform }: Dialect, record: Wire, id: string): LorebookEntry {
  const { platform: lender = platform, keys = {} } = table.borrowed ?? {};
  const borrowed = Object.fromEntries(
    Object.entries(keys).map(([key, path]) => [key, at(record, path).value]),
  );
  const kept = keptOf(
    [platform, otherValues(record.value, knownKeys(table), table.blank)],
    [
      lender,
      otherValues(borrowed, new Set(), table.borrowed && lorebookTargetOf(lender)?.dialect.entry.blank),
    ],
  );
  const entry = newEntry({ ...readColumns(table, record), id, kept });
  // Without secondary keys the switch says nothing, and left off it would ignore those that are typed later.
  return withoutDefaults(entry.secondaryKeys?.length ? entry : { ...entry, selective: undefined });
}

export function entryValues({ entry: table, platform }: Dialect, entry: FullEntry, record = NOTHING): Patch {
  const { platform: lender = platform, keys = {} } = table.borrowed ?? {};
  const own = omitBy(entry.kept?.[platform] ?? {}, (_, key) => lender === platform && key in keys);
  const borrowed = patchAt(
    Object.entries(keys).map(([key, path]) => [path.split("."), entry.kept?.[lender]?.[key]]),
  );
  const selective = entry.secondaryKeys.length
    ? entry.selective
    : !record.exists && table.blank?.selective === true;
  const columns = writeColumns(table, { ...entry, selective }, record);
  return compose(columns, table.blank, own, table.borrowed && borrowed, columns);
}

/** The entry as the dialect's app needs it said. */
export function fitEntry(dialect: Dialect, entry: LorebookEntry): FullEntry {
  if (dialect.takesKeysAsTyped) return withDefaults(entry);
  const spelt = (dialect.hasSlashedKeys ? withSlashedPatterns : withPlainPatterns)(withDefaults(entry));
  return dialect.fit?.(spelt) ?? spelt;
}

/** The entry as it would read back from a file of this dialect. */
function heldEntry(dialect: Dialect, entry: LorebookEntry): LorebookEntry {
  return readEntry(dialect, new Wire(entryValues(dialect, fitEntry(dialect, entry))), entry.id);
}

export function readBook({ book, platform }: Dialect, record: Wire, fileName: string): LorebookDraft {
  const { name, description, ...settings } = readColumns(book, record);
  const kept = keptOf([platform, otherValues(record.value, knownKeys(book), book.blank)]);
  return lorebookDraftOf({ name: name?.trim() || fileName, description, settings, entries: [], kept });
}

export function bookValues({ book, platform }: Dialect, draft: LorebookDraft, record = NOTHING): Patch {
  const values: BookValues = { name: draft.name, description: draft.description, ...draft.settings };
  return compose(writeColumns(book, values, record), book.blank, draft.kept?.[platform]);
}

/** The lorebook as it would read back from a file of this dialect, with its entries' ids. */
export function heldLorebook(dialect: Dialect, draft: LorebookDraft): LorebookDraft {
  const entries = draft.entries.map((entry) => heldEntry(dialect, entry));
  return { ...readBook(dialect, new Wire(bookValues(dialect, draft)), draft.name), entries };
}
