/** A world book as the rows of an archive's two tables. */
import { omit } from "es-toolkit";
import type { Wire } from "../../carriers/wire.ts";
import type { AttachedLorebook } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import { decodedRow } from "../../common/tables.ts";
import { BOOK_TYPE, ROW_KEYS } from "./lorebook.ts";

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
