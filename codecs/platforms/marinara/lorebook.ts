import { pick } from "es-toolkit";
import { titleOf } from "../../../shared/lorebook/entry.ts";
import {
  AT_ROOT,
  choice,
  type Dialect,
  flag,
  type LorebookTarget,
  namedRole,
  nullAt,
  number,
  optionalText,
  orElse,
  text,
  words,
} from "../../common/lorebook-dialect.ts";
import { WORLD_INFO_COLUMNS } from "../../common/world-info.ts";

export const LOREBOOK_TYPE = "marinara_lorebook";

const LONGEST_NAME = 200;
const fitted = (name: string): string => name.slice(0, LONGEST_NAME).replace(/\p{Cs}/u, "");

const position = choice(
  {
    "before-character": 0,
    "after-character": 1,
    "at-depth": 2,
    "author-note-top": 2,
    "author-note-bottom": 2,
    "before-examples": 1,
    "after-examples": 1,
    outlet: 1,
    marker: 0,
  },
  "position",
);

const SHARED_COLUMNS = {
  ...pick(WORLD_INFO_COLUMNS, [
    "content",
    "constant",
    "selective",
    "scanDepth",
    "depth",
    "order",
    "sticky",
    "cooldown",
    "delay",
    "group",
  ]),
  position,
  probability: nullAt(number("probability"), 100),
  groupWeight: nullAt(number("groupWeight"), 100),
  matchWholeWords: orElse(flag("matchWholeWords"), false),
  caseSensitive: orElse(flag("caseSensitive"), false),
};

export const lorebookEnvelope: Dialect = {
  id: "marinara-lorebook",
  label: "Marinara lorebook",
  platform: "marinara",
  detect: (root) => root.get("type").is(LOREBOOK_TYPE),
  bookIn: (root) => root.get("data", "lorebook"),
  idKey: "id",
  sortsEntries: true,
  entriesIn: (root) => root.get("data", "entries"),
  book: {
    columns: {
      name: { ...text("name"), write: fitted },
      description: optionalText("description"),
      scanDepth: orElse(number("scanDepth"), 2),
      tokenBudget: orElse(number("tokenBudget"), 2048),
      recursive: orElse(flag("recursiveScanning"), false),
      maxRecursion: orElse(number("maxRecursionDepth"), 3),
    },
    blank: { category: "uncategorized", enabled: true, tags: [] },
    localKeys: [
      "id",
      "characterId",
      "characterIds",
      "personaId",
      "personaIds",
      "chatId",
      "generatedBy",
      "sourceAgentId",
      "createdAt",
      "updatedAt",
    ],
  },
  entry: {
    columns: {
      title: text("name"),
      keys: words("keys"),
      secondaryKeys: words("secondaryKeys"),
      enabled: flag("enabled"),
      logic: choice({ all: "and", any: "or", none: "not", "not-all": "not" }, "selectiveLogic"),
      useRegex: flag("useRegex"),
      role: namedRole("role"),
      preventRecursion: flag("preventRecursion"),
      ...SHARED_COLUMNS,
    },
    blank: {
      selective: false,
      description: "",
      characterFilterMode: "any",
      characterFilterIds: [],
      characterTagFilterMode: "any",
      characterTagFilters: [],
      generationTriggerFilterMode: "any",
      generationTriggerFilters: [],
      additionalMatchingSources: [],
      ephemeral: null,
      locked: false,
      tag: "",
      relationships: {},
      dynamicState: {},
      activationConditions: [],
      schedule: null,
    },
    localKeys: ["lorebookId", "folderId", "embedding", "createdAt", "updatedAt"],
    idKey: "id",
    identify: (_number, newId) => ({ id: newId() }),
  },
  // Marinara refuses an entry without a name, and has no switch for chance.
  fit: (entry) => ({
    ...entry,
    title: fitted(titleOf(entry)),
    probability: entry.useProbability ? entry.probability : 100,
  }),
  unused: ({ position, depth }) =>
    position === "at-depth" && depth === 0 ? "is at depth 0, where Marinara sends nothing." : undefined,
};

/** It has World Info's shape and Marinara's numbers. */
export const compatibleLorebook: Dialect = {
  id: "marinara-compatible-lorebook",
  label: "Marinara lorebook, compatible export",
  platform: "marinara",
  // SillyTavern keeps the mark when it saves such a file, and adds keys of its own.
  detect: (root, entry) =>
    root.get("extensions").has("marinara") && !entry.has("useProbability", "displayIndex"),
  ...AT_ROOT,
  sortsEntries: true,
  book: { columns: { name: text("name") }, localKeys: ["extensions"] },
  entry: {
    columns: {
      ...pick(WORLD_INFO_COLUMNS, ["keys", "secondaryKeys", "title", "enabled", "role"]),
      logic: choice({ all: 0, any: 1, none: 2, "not-all": 2 }, "selectiveLogic"),
      ...SHARED_COLUMNS,
    },
    idKey: "uid",
    identify: (uid) => ({ uid }),
  },
  hasSlashedKeys: true,
};

export const lorebookTarget: LorebookTarget = {
  dialect: lorebookEnvelope,
  summary: "A lorebook, as Marinara exports it.",
  steps: [
    "In Marinara, open the Lorebooks panel, press Import, and pick the lorebook's file.",
    "Link it to the persona in the lorebook's settings: Marinara's importer does not.",
  ],
  extension: ".marinara.json",
  indent: 0,
  wrap: (lorebook, entries, { now }) => ({
    type: LOREBOOK_TYPE,
    version: 1,
    exportedAt: now.toISOString(),
    data: { lorebook, entries, folders: [] },
  }),
};
