/** From a lorebook file of any dialect to a draft. */
import { sortBy } from "es-toolkit";
import { StudioError } from "../../shared/studio-error.ts";
import { decodeText, type NamedBytes } from "../carriers/bytes.ts";
import { parseJson } from "../carriers/json-text.ts";
import { Wire } from "../carriers/wire.ts";
import type { Dialect, ReadLorebook } from "../common/lorebook-dialect.ts";
import { DIALECTS } from "../registry.ts";
import { at, readBook, readEntry } from "./tables.ts";

export type { ReadLorebook };

function recordsIn(entries: Wire): Wire[] {
  const all = entries.isObject ? entries.entries().map(([, record]) => record) : entries.items();
  return all.filter(({ isObject }) => isObject);
}

export function dialectOf(root: Wire): Dialect | undefined {
  return DIALECTS.find((dialect) => {
    const entries = dialect.entriesIn(root);
    if (!entries.isObject && !Array.isArray(entries.value)) return false;
    const [first] = recordsIn(entries);
    // Much else has a list called entries.
    const isLore = first
      ? first.has("content", "key", "keys", "keywords")
      : !Object.keys(entries.value as object).length;
    return isLore && dialect.detect(root, first ?? new Wire(undefined));
  });
}

export function readLorebook(file: NamedBytes): ReadLorebook {
  const root = new Wire(parseJson(decodeText(file.bytes)));
  const dialect = dialectOf(root);
  if (!dialect) throw new StudioError("not-a-lorebook", "The file is not a lorebook: it has no entries.");
  const { idKey, placeKey } = dialect.entry;
  const placed = recordsIn(dialect.entriesIn(root)).map((record, index) => ({
    record,
    place: (placeKey ? record.get(placeKey).number() : undefined) ?? index,
  }));
  const records = sortBy(placed, ["place"]).map(({ record }) => record);
  const taken = new Set<string>();
  const entries = records.map((record) => {
    const slot = String(record.path.at(-1));
    let id = at(record, idKey).trimmed() ?? slot;
    while (taken.has(id)) id += `-${slot}`;
    taken.add(id);
    return readEntry(dialect, record, id);
  });
  return {
    file,
    dialect,
    root,
    records,
    draft: { ...readBook(dialect, dialect.bookIn(root), file.name), entries },
  };
}
