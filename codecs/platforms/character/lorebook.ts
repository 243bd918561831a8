/** A card's `character_book`, on its own or as `lorebook_v3`. SillyTavern's settings are under `extensions`. */
import { mapValues, omit, snakeCase } from "es-toolkit";
import type { EntryPosition } from "../../../shared/lorebook/entry.ts";
import type { Wire } from "../../carriers/wire.ts";
import {
  type Column,
  type Dialect,
  flag,
  number,
  optionalText,
  orElse,
  text,
  words,
} from "../../common/lorebook-dialect.ts";
import { WORLD_INFO_BLANK, WORLD_INFO_COLUMNS } from "../../common/world-info.ts";

/** The others are in snake case. */
const AS_IN_WORLD_INFO = ["selectiveLogic", "useProbability"];

const spellings = (key: string): string[] =>
  (AS_IN_WORLD_INFO.includes(key) ? [key, snakeCase(key)] : [snakeCase(key), key]).map(
    (name) => `extensions.${name}`,
  );

const extensions = mapValues(WORLD_INFO_COLUMNS, (column) => ({
  ...column,
  keys: [...column.keys.flatMap(spellings), ...column.keys],
})) as typeof WORLD_INFO_COLUMNS;

/** The exact number in the extensions wins over the specification's two words. */
const position: Column<EntryPosition> = {
  ...extensions.position,
  read(wire) {
    if (wire.is("before_char")) return "before-character";
    return wire.is("after_char") ? "after-character" : extensions.position.read(wire);
  },
};

const bookIn = (root: Wire): Wire => (root.get("spec").is("lorebook_v3") ? root.get("data") : root);

export const characterBook: Dialect = {
  id: "character-book",
  label: "Character book",
  platform: "character",
  isFallback: true,
  detect: () => true,
  bookIn,
  entriesIn: (root) => bookIn(root).get("entries"),
  book: {
    columns: {
      name: text("name"),
      description: optionalText("description"),
      scanDepth: orElse(number("scan_depth"), undefined),
      tokenBudget: orElse(number("token_budget"), undefined),
      recursive: orElse(flag("recursive_scanning"), undefined),
    },
  },
  entry: {
    columns: {
      ...extensions,
      keys: words("keys", "key", "keywords"),
      secondaryKeys: words("secondary_keys", "keysecondary"),
      title: text("comment", "name", "displayName"),
      content: text("content", "entry", "text"),
      constant: flag("constant"),
      selective: { ...flag("selective"), read: (wire) => wire.flag() ?? false },
      enabled: flag("enabled"),
      order: number("insertion_order", "order"),
      position,
      caseSensitive: orElse(flag("extensions.case_sensitive", "case_sensitive"), null),
    },
    blank: { extensions: {} },
    // SillyTavern writes `use_regex` as true even for plain words.
    localKeys: ["use_regex", "uid", "extensions.display_index"],
    idKey: "id",
    identify: (id) => ({ id }),
    borrowed: {
      platform: "sillytavern",
      keys: mapValues(
        omit(WORLD_INFO_BLANK, ["selective", "addMemo"]),
        (_, key) => `extensions.${snakeCase(key)}`,
      ),
    },
  },
  hasSlashedKeys: true,
};
