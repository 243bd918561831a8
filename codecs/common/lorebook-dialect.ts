/** How one kind of lorebook file spells things. Reading, writing and splicing are all derived from these tables. */

import type { EntryField, FullEntry } from "../../shared/lorebook/entry.ts";
import type { LorebookDraft, LorebookSettings } from "../../shared/lorebook/lorebook.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import type { Patch } from "../carriers/patch.ts";
import type { Wire } from "../carriers/wire.ts";

export interface Column<Value> {
  /** Dotted paths. The first that a record has is used, and the first of all in a new one. */
  keys: string[];
  read(wire: Wire): Value | undefined;
  write(value: Value): unknown;
}

export type Columns<Holder> = { [Field in keyof Holder]?: Column<Holder[Field]> };
export type BookValues = Pick<LorebookDraft, "name" | "description"> & LorebookSettings;

export interface Table<Holder> {
  columns: Columns<Holder>;
  /** A new record's other values. What differs from these in a file is kept for its app. */
  blank?: Patch;
  /** Keys that mean something only in one file or install. */
  localKeys?: string[];
}

export interface Dialect {
  id: string;
  label: string;
  /** The platform whose other values it holds. */
  platform: string;
  /** For a dialect that is a looser form of others, and so is tried after them. */
  isFallback?: boolean;
  /** `entry` is the first of the file, if it has any. */
  detect(root: Wire, entry: Wire): boolean;
  bookIn(root: Wire): Wire;
  /** The key of the app's own id for the lorebook, in a file that gives it. */
  idKey?: string;
  entriesIn(root: Wire): Wire;
  book: Table<BookValues>;
  entry: Table<Pick<FullEntry, EntryField>> & {
    /** The key of the app's own id. */
    idKey: string;
    /** The key that says where it is listed, when the file's own order does not. */
    placeKey?: string;
    /** What names an entry that is new to the file. `number` is free in it. */
    identify(number: number, newId: () => string): Patch;
    /** The other values that are another platform's, in that platform's keys. */
    borrowed?: { platform: string; keys: Record<string, string> };
  };
  /** Keys are marked as regular expressions one by one, with slashes. Otherwise there is a flag for the entry. */
  hasSlashedKeys?: boolean;
  /** It has both ways to mark a regular expression, so keys go as they were typed. */
  takesKeysAsTyped?: boolean;
  /** The app lists entries by their `order`, so their place in a file says nothing. */
  sortsEntries?: boolean;
  /** Fills in what the app insists on. */
  fit?(entry: FullEntry): FullEntry;
  /** Why the app will not use an entry that it holds, as the rest of a sentence. */
  unused?(entry: FullEntry): string | undefined;
}

export interface ReadLorebook {
  /** Its name is the one to use when the file gives none. */
  file: NamedBytes;
  dialect: Dialect;
  root: Wire;
  /** An entry's id is the app's own, made unique. */
  draft: LorebookDraft;
  /** The record of each entry, in the draft's order. */
  records: Wire[];
}

/** The file that an app imports. */
export interface LorebookTarget {
  dialect: Dialect;
  summary: string;
  steps: string[];
  extension: string;
  indent: number;
  wrap(book: Patch, entries: Patch[], context: { now: Date; newId(): string }): unknown;
}

export const text = (...keys: string[]): Column<string> => ({
  keys,
  read: (wire) => wire.text(),
  write: (value) => value,
});

export const optionalText = (...keys: string[]): Column<string | undefined> => ({
  ...text(...keys),
  write: (value) => value ?? "",
});

export const words = (...keys: string[]): Column<string[]> => ({
  keys,
  read: (wire) => wire.words(),
  write: (value) => value,
});

export const number = (...keys: string[]): Column<number> => ({
  keys,
  read: (wire) => wire.number(),
  write: (value) => value,
});

export const flag = (...keys: string[]): Column<boolean> => ({
  keys,
  read: (wire) => wire.flag(),
  write: (value) => value,
});

export const negated = (...keys: string[]): Column<boolean> => ({
  keys,
  read: (wire) => !wire.flag(),
  write: (value) => !value,
});

/** A level that may also be given as a flag. An app that has only the flag gets `asFlag`. */
export function level(keys: string[], asFlag = false): Column<number> {
  return {
    keys,
    read: (wire) => (typeof wire.value === "boolean" ? Number(wire.value) : wire.number()),
    write: (value) => (asFlag ? value > 0 : value),
  };
}

/** For a setting that may be unset, which the app spells `unset`. */
export function orElse<Value>(column: Column<Value>, unset: unknown): Column<Value | undefined> {
  return { ...column, write: (value) => (value === undefined ? unset : column.write(value)) };
}

/** For a setting whose default the app spells as null. */
export function nullAt<Value>(column: Column<Value>, usual: Value): Column<Value> {
  return { ...column, write: (value) => (value === usual ? null : column.write(value)) };
}

/** `codes` has the app's code for each name. A name that the app lacks has the code of the nearest, and comes after it. */
export function choice<Name extends string>(
  codes: Record<Name, string | number>,
  ...keys: string[]
): Column<Name> {
  const names = Object.fromEntries(
    Object.entries(codes)
      .map(([name, code]) => [code, name])
      .reverse(),
  );
  return { keys, read: (wire) => wire.choice<Name>(names), write: (name) => codes[name] };
}

export const numberedRole = (...keys: string[]): Column<FullEntry["role"]> =>
  choice({ system: 0, user: 1, assistant: 2 }, ...keys);

export const namedRole = (...keys: string[]): Column<FullEntry["role"]> =>
  choice({ system: "system", user: "user", assistant: "assistant" }, ...keys);

export const AT_ROOT: Pick<Dialect, "bookIn" | "entriesIn"> = {
  bookIn: (root) => root,
  entriesIn: (root) => root.get("entries"),
};
