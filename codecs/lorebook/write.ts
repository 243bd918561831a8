/** From a draft to a lorebook file: spliced into one that it came as, or written anew. */
import { isEqual, sortBy } from "es-toolkit";
import { type LorebookEntry, withDefaults } from "../../shared/lorebook/entry.ts";
import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";
import { decodeText } from "../carriers/bytes.ts";
import { spliceJson } from "../carriers/json-splice.ts";
import { applyPatch, compose, difference, type JsonPath, type Patch, patchAt } from "../carriers/patch.ts";
import type { Wire } from "../carriers/wire.ts";
import type { WriteContext } from "../codec.ts";
import { jsonFile } from "../common/file-names.ts";
import type { Dialect, LorebookTarget } from "../common/lorebook-dialect.ts";
import { type ReadLorebook, readLorebook } from "./read.ts";
import { bookValues, entryValues, fitEntry } from "./tables.ts";

/** The file with these ids for its entries, so that they can be told from a draft's. */
export function withEntryIds(
  read: ReadLorebook,
  ids: readonly (string | null | undefined)[] = [],
): ReadLorebook {
  const entries = read.draft.entries.map((entry, index) => ({ ...entry, id: ids[index] ?? entry.id }));
  return { ...read, draft: { ...read.draft, entries } };
}

const slotOf = ({ path }: Wire): string => String(path.at(-1));

/** `ids` are by the key or index that each entry was written under. */
function readBack(name: string, bytes: Uint8Array, ids: Map<string, string>): ReadLorebook {
  const read = readLorebook({ name, bytes });
  return withEntryIds(
    read,
    read.records.map((record) => ids.get(slotOf(record))),
  );
}

const byIndex = (entries: LorebookEntry[]): Map<string, string> =>
  new Map(entries.map(({ id }, index) => [String(index), id]));

function freshEntry(dialect: Dialect, entry: LorebookEntry, number: number, { newId }: WriteContext): Patch {
  return compose(dialect.entry.identify(number, newId), entryValues(dialect, fitEntry(dialect, entry)));
}

const placeOf = ({ entry: { placeKey } }: Dialect, index: number): Patch =>
  placeKey ? { [placeKey]: index } : {};

/** Gives the file as it reads back, with the draft's ids. */
export function freshLorebook(
  target: LorebookTarget,
  draft: LorebookDraft,
  context: WriteContext,
): ReadLorebook {
  const { dialect, indent } = target;
  const entries = draft.entries.map((entry, index) => ({
    ...freshEntry(dialect, entry, index, context),
    ...placeOf(dialect, index),
  }));
  const { bytes } = jsonFile(draft.name, target.wrap(bookValues(dialect, draft), entries, context), indent);
  return readBack(draft.name, bytes, byIndex(draft.entries));
}

function nextFreeNumber({ records, dialect }: ReadLorebook): number {
  const used = records.flatMap((record) =>
    [slotOf(record), record.get(dialect.entry.idKey).value].map(Number),
  );
  return used.filter(Number.isSafeInteger).reduce((free, number) => Math.max(free, number + 1), 0);
}

/** Where the order says nothing, it is the file's, so that an unedited lorebook stays the same bytes. */
function inOrderFor({ dialect, draft: was }: ReadLorebook, draft: LorebookDraft): LorebookDraft {
  if (!dialect.sortsEntries) return draft;
  const places = new Map(was.entries.map(({ id }, index) => [id, index]));
  return { ...draft, entries: sortBy(draft.entries, [({ id }) => places.get(id) ?? places.size]) };
}

/** `source` has the draft's ids. What has not changed keeps its very characters. */
export function splicedLorebook(
  source: ReadLorebook,
  given: LorebookDraft,
  context: WriteContext,
): ReadLorebook {
  const draft = inOrderFor(source, given);
  const { dialect, root, records, file } = source;
  const [book, list] = [dialect.bookIn(root), dialect.entriesIn(root)];
  const known = new Map(
    source.draft.entries.map((was, index) => [was.id, { was, record: records[index] as Wire }]),
  );
  const staying = new Set(draft.entries.map(({ id }) => id));
  const oldOrder = [...known.keys()].filter((id) => staying.has(id));
  const isInOrder = oldOrder.length === staying.size && isEqual(oldOrder, [...staying]);
  let free = nextFreeNumber(source);

  const rows = draft.entries.map((entry, index) => {
    const { was, record } = known.get(entry.id) ?? {};
    const isPlaced =
      isInOrder ||
      (record &&
        !record.has(dialect.entry.placeKey ?? "") &&
        oldOrder[index] === entry.id &&
        slotOf(record) === String(index));
    const place = isPlaced ? {} : placeOf(dialect, index);
    if (!was || !record)
      return { slot: String(free), patch: { ...freshEntry(dialect, entry, free++, context), ...place } };
    const edits = isEqual(withDefaults(was), withDefaults(entry))
      ? {}
      : difference(
          entryValues(dialect, withDefaults(was), record),
          entryValues(dialect, fitEntry(dialect, entry), record),
        );
    return { slot: slotOf(record), record, patch: { ...edits, ...place } };
  });

  const changes: [JsonPath, unknown][] = Object.entries(
    difference(bookValues(dialect, source.draft, book), bookValues(dialect, draft, book)),
  ).map(([key, change]) => [[...book.path, key], change]);
  if (list.isObject || isInOrder) {
    for (const { slot, patch } of rows)
      if (Object.keys(patch).length) changes.push([[...list.path, slot], patch]);
    for (const [id, { record }] of known) if (!staying.has(id)) changes.push([record.path, undefined]);
  } else changes.push([list.path, rows.map(({ record, patch }) => applyPatch(record?.value, patch))]);
  if (!changes.length) return source;

  const bytes = Buffer.from(spliceJson(decodeText(file.bytes), patchAt(changes)));
  if (list.isObject)
    return readBack(
      draft.name,
      bytes,
      new Map(rows.map(({ slot }, index) => [slot, draft.entries[index]?.id ?? slot])),
    );
  return withEntryIds(readLorebook({ name: draft.name, bytes }), [...staying]);
}
