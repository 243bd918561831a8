/** A world book as the rows of an archive's two tables. */

import { mapValues, omit, pick } from "es-toolkit";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { AttachedLorebook, LorebookSlot, WriteContext } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import type { ReadLorebook } from "../../common/lorebook-dialect.ts";
import { decodedRow } from "../../common/tables.ts";
import { BOOK_TYPE, ROW_KEYS, worldBookTarget } from "./lorebook.ts";

/** Every column of an entry but `ROW_KEYS`, as a new entry has it. */
const ENTRY_COLUMNS = {
  uid: "",
  key: [],
  keysecondary: [],
  content: "",
  comment: "",
  position: 0,
  depth: 4,
  role: null,
  order_value: 100,
  selective: false,
  constant: false,
  disabled: false,
  group_name: "",
  group_override: false,
  group_weight: 100,
  probability: 100,
  scan_depth: null,
  case_sensitive: false,
  match_whole_words: false,
  automation_id: null,
  extensions: {},
  use_regex: false,
  prevent_recursion: false,
  exclude_recursion: false,
  delay_until_recursion: false,
  priority: 10,
  sticky: 0,
  cooldown: 0,
  delay: 0,
  selective_logic: 0,
  use_probability: true,
  vectorized: false,
};

/** As Lumiverse would export it. */
export function lorebookFromRows(book: Wire, entries: Wire[]): AttachedLorebook {
  const name = book.get("name").trimmed() ?? "World book";
  const file = jsonFile(name, {
    version: 1,
    type: BOOK_TYPE,
    name,
    description: book.get("description").text() ?? "",
    metadata: book.get("metadata").decoded().value ?? {},
    entries: entries.map((row) => omit(decodedRow(row, ENTRY_COLUMNS), ROW_KEYS)),
  });
  return { ...file, sourceId: book.get("id").trimmed() };
}

/** Only what the table has a column for is written, so that reading back shows what an entry loses. */
export const archiveSlot: LorebookSlot = {
  takesOne: true,
  isAlwaysFresh: true,
  target: {
    ...worldBookTarget,
    wrap: (book, entries, context) =>
      worldBookTarget.wrap(
        book,
        entries.map((entry) => ({ ...ENTRY_COLUMNS, ...pick(entry, Object.keys(ENTRY_COLUMNS)) })),
        context,
      ),
  },
};

function encoded(value: unknown): unknown {
  if (typeof value === "boolean") return Number(value);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

/** Under new ids, as a row whose id the account has is skipped. */
export function lorebookRows(
  { root, draft, records }: ReadLorebook,
  times: Patch,
  { newId }: WriteContext,
): { book: Patch; entries: Patch[] } {
  const id = newId();
  const { name, description = "" } = draft;
  const notIndexed = {
    vector_index_status: "not_enabled",
    vector_indexed_at: null,
    vector_index_error: null,
  };
  return {
    book: {
      id,
      name,
      description,
      metadata: encoded(root.get("metadata").value ?? {}),
      folder: "",
      ...times,
    },
    entries: records.map(({ value }) => ({
      ...{ id: newId(), world_book_id: id },
      ...mapValues(value as Patch, encoded),
      ...times,
      ...notIndexed,
    })),
  };
}
