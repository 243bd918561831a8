/** Lorebooks inside our own card, with every shared setting under its own name. What is kept for an app stays behind. */
import { mapValues } from "es-toolkit";
import { ENTRY_DEFAULTS, ENTRY_POSITIONS, KEY_LOGICS } from "../../../shared/lorebook/entry.ts";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { AttachedLorebook, LorebookSlot, OutgoingLorebook } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import {
  AT_ROOT,
  type Column,
  choice,
  type Dialect,
  flag,
  namedRole,
  number,
  optionalText,
  orElse,
  text,
  words,
} from "../../common/lorebook-dialect.ts";

const BOOK_TYPE = "persona_studio_lorebook";
const INDENT = 0;

const named = <Name extends string>(names: readonly Name[], key: string): Column<Name> =>
  choice(Object.fromEntries(names.map((name) => [name, name])) as Record<Name, Name>, key);

const byType = mapValues(ENTRY_DEFAULTS, (usual, key) => {
  if (Array.isArray(usual)) return words(key);
  return typeof usual === "boolean" ? flag(key) : typeof usual === "number" ? number(key) : text(key);
}) as Dialect["entry"]["columns"];

export const studioLorebook: Dialect = {
  id: "studio-lorebook",
  label: "Persona Studio lorebook",
  platform: "studio",
  detect: (root) => root.get("type").is(BOOK_TYPE),
  ...AT_ROOT,
  book: {
    columns: {
      name: text("name"),
      description: optionalText("description"),
      scanDepth: orElse(number("scanDepth"), undefined),
      tokenBudget: orElse(number("tokenBudget"), undefined),
      recursive: orElse(flag("recursive"), undefined),
      maxRecursion: orElse(number("maxRecursion"), undefined),
    },
    localKeys: ["type"],
  },
  entry: {
    columns: {
      title: text("title"),
      keys: words("keys"),
      content: text("content"),
      enabled: flag("enabled"),
      constant: flag("constant"),
      ...byType,
      logic: named(KEY_LOGICS, "logic"),
      position: named(ENTRY_POSITIONS, "position"),
      role: namedRole("role"),
      scanDepth: orElse(number("scanDepth"), undefined),
      caseSensitive: orElse(flag("caseSensitive"), undefined),
      matchWholeWords: orElse(flag("matchWholeWords"), undefined),
    },
    idKey: "id",
    identify: (id) => ({ id }),
  },
  takesKeysAsTyped: true,
};

export const cardSlot: LorebookSlot = {
  target: {
    dialect: studioLorebook,
    summary: "A lorebook inside a Persona Studio card.",
    steps: [],
    extension: ".json",
    indent: INDENT,
    wrap: (book, entries) => ({ type: BOOK_TYPE, ...book, entries }),
  },
};

export function cardLorebookValues(lorebooks: OutgoingLorebook[]): Patch {
  const values = lorebooks.map(({ refs, written }) => ({ refs, lorebook: written.back.root.value }));
  return values.length ? { lorebooks: values } : {};
}

export function readCardLorebooks(record: Wire): AttachedLorebook[] {
  return record
    .get("lorebooks")
    .items()
    .map((item) => ({
      ...jsonFile(
        item.get("lorebook", "name").trimmed() ?? "Lorebook",
        item.get("lorebook").value ?? null,
        INDENT,
      ),
      refs: item
        .get("refs")
        .items()
        .map((place) => ({ ref: place.get("ref").text() ?? "", variant: place.get("variant").text() })),
    }));
}
