/** Lumiverse's three exports of a world book. All use its own numbers for positions and logic. */

import { mapValues } from "es-toolkit";
import {
  AT_ROOT,
  choice,
  type Dialect,
  flag,
  type LorebookTarget,
  level,
  namedRole,
  negated,
  nullAt,
  number,
  optionalText,
  orElse,
  text,
  words,
} from "../../common/lorebook-dialect.ts";
import { COMMON_POSITIONS } from "../../common/world-info.ts";

export const BOOK_TYPE = "lumiverse_world_book";

const COLUMNS = {
  keys: words("key", "keys"),
  secondaryKeys: words("keysecondary", "secondary_keys"),
  content: text("content"),
  title: text("comment"),
  position: choice({ ...COMMON_POSITIONS, marker: 7, outlet: 8 }, "position"),
  depth: number("depth"),
  role: nullAt(namedRole("role"), "system"),
  order: number("order_value", "order"),
  selective: flag("selective"),
  constant: flag("constant"),
  enabled: negated("disabled", "disable"),
  group: text("group_name"),
  groupOverride: flag("group_override"),
  groupWeight: number("group_weight"),
  probability: number("probability"),
  scanDepth: orElse(number("scan_depth"), null),
  caseSensitive: orElse(flag("case_sensitive"), false),
  matchWholeWords: orElse(flag("match_whole_words"), false),
  useRegex: flag("use_regex"),
  preventRecursion: flag("prevent_recursion"),
  excludeRecursion: flag("exclude_recursion"),
  delayUntilRecursion: level(["delay_until_recursion"], true),
  sticky: number("sticky"),
  cooldown: number("cooldown"),
  delay: number("delay"),
  logic: choice({ all: 0, none: 1, any: 2, "not-all": 3 }, "selective_logic", "selectiveLogic"),
  useProbability: flag("use_probability", "useProbability"),
  outlet: nullAt(text("outlet_name"), ""),
} satisfies Dialect["entry"]["columns"];

const OWN_SETTINGS = {
  automation_id: null,
  priority: 10,
  vectorized: false,
  wi_marker: null,
  wi_marker_side: null,
};

/** The columns of an account's table that its exports leave out. */
export const ROW_KEYS = [
  "id",
  "world_book_id",
  "created_at",
  "updated_at",
  "vector_index_status",
  "vector_indexed_at",
  "vector_index_error",
];

export const worldBook: Dialect = {
  id: "lumiverse-lorebook",
  label: "Lumiverse world book",
  platform: "lumiverse",
  detect: (root) => root.get("type").is(BOOK_TYPE),
  ...AT_ROOT,
  sortsEntries: true,
  book: {
    columns: { name: text("name"), description: optionalText("description") },
    blank: { metadata: {} },
    // Its importer notes in `metadata.source` that it made the book, which is no edit.
    localKeys: ["version", "type", "exported_at", "metadata.source"],
  },
  entry: {
    columns: COLUMNS,
    blank: { selective: false, extensions: {}, ...OWN_SETTINGS },
    localKeys: ROW_KEYS,
    idKey: "uid",
    identify: (_number, newId) => ({ uid: newId() }),
  },
};

const CARD_COLUMNS = {
  keys: words("keys"),
  secondaryKeys: words("secondary_keys"),
  order: number("insertion_order"),
  enabled: flag("enabled"),
  group: text("group"),
};

/** Lumiverse calls this SillyTavern's, though SillyTavern would fire none of its keyed entries. */
export const flatExport: Dialect = {
  ...worldBook,
  id: "lumiverse-flat-lorebook",
  label: "Lumiverse world book, exported for SillyTavern",
  detect: (root, entry) =>
    root.get("entries").isObject &&
    ["keys", "selectiveLogic", "delay_until_recursion", "priority"].every((key) => entry.has(key)),
  entry: {
    ...worldBook.entry,
    columns: { ...COLUMNS, ...CARD_COLUMNS },
    blank: { selective: false, ...OWN_SETTINGS },
  },
};

const OUTSIDE_EXTENSIONS = [
  "content",
  "title",
  "position",
  "depth",
  "role",
  "selective",
  "constant",
  "caseSensitive",
  "matchWholeWords",
];

export const cardExport: Dialect = {
  ...worldBook,
  id: "lumiverse-character-book",
  label: "Lumiverse world book, exported as a character book",
  detect: (_root, entry) =>
    ["selective_logic", "use_probability", "priority"].every((key) => entry.get("extensions").has(key)),
  entry: {
    columns: {
      ...(mapValues(COLUMNS, (column, field) =>
        OUTSIDE_EXTENSIONS.includes(field)
          ? column
          : { ...column, keys: column.keys.map((key) => `extensions.${key}`) },
      ) as typeof COLUMNS),
      ...CARD_COLUMNS,
    },
    localKeys: ["id"],
    idKey: "extensions.uid",
    identify: (id, newId) => ({ id, extensions: { uid: newId(), priority: OWN_SETTINGS.priority } }),
    borrowed: { platform: "lumiverse", keys: mapValues(OWN_SETTINGS, (_, key) => `extensions.${key}`) },
  },
};

export const worldBookTarget: LorebookTarget = {
  dialect: worldBook,
  summary: "A world book, as Lumiverse exports it.",
  steps: [
    "In Lumiverse, open the world books, press Import, and pick the saved file.",
    "Attach it in the persona's editor.",
  ],
  extension: ".json",
  indent: 2,
  wrap: (book, entries, { now }) => ({
    version: 1,
    type: BOOK_TYPE,
    ...book,
    entries,
    exported_at: Math.floor(now.getTime() / 1000),
  }),
};
