/** SillyTavern's World Info entry. Cards and Marinara's compatible export borrow from it. */
import {
  choice,
  type Dialect,
  flag,
  level,
  negated,
  nullAt,
  number,
  numberedRole,
  orElse,
  text,
  words,
} from "./lorebook-dialect.ts";

/** The numbers that other apps took over. Those from 7 on differ between them. */
export const COMMON_POSITIONS = {
  "before-character": 0,
  "after-character": 1,
  "author-note-top": 2,
  "author-note-bottom": 3,
  "at-depth": 4,
  "before-examples": 5,
  "after-examples": 6,
};

export const WORLD_INFO_COLUMNS = {
  keys: words("key"),
  secondaryKeys: words("keysecondary"),
  title: text("comment"),
  content: text("content"),
  constant: flag("constant"),
  selective: flag("selective"),
  logic: choice({ any: 0, "not-all": 1, none: 2, all: 3 }, "selectiveLogic"),
  order: number("order"),
  position: choice({ ...COMMON_POSITIONS, outlet: 7, marker: 0 }, "position"),
  enabled: negated("disable"),
  excludeRecursion: flag("excludeRecursion"),
  preventRecursion: flag("preventRecursion"),
  delayUntilRecursion: level(["delayUntilRecursion"]),
  probability: number("probability"),
  useProbability: flag("useProbability"),
  depth: number("depth"),
  outlet: text("outletName"),
  group: text("group"),
  groupOverride: flag("groupOverride"),
  groupWeight: number("groupWeight"),
  scanDepth: orElse(number("scanDepth"), null),
  caseSensitive: orElse(flag("caseSensitive"), null),
  matchWholeWords: orElse(flag("matchWholeWords"), null),
  role: numberedRole("role"),
  sticky: nullAt(number("sticky"), 0),
  cooldown: nullAt(number("cooldown"), 0),
  delay: nullAt(number("delay"), 0),
} satisfies Dialect["entry"]["columns"];

/** The settings that only SillyTavern has, as a new entry has them. */
export const WORLD_INFO_BLANK = {
  selective: true,
  vectorized: false,
  addMemo: true,
  ignoreBudget: false,
  matchPersonaDescription: false,
  matchCharacterDescription: false,
  matchCharacterPersonality: false,
  matchCharacterDepthPrompt: false,
  matchScenario: false,
  matchCreatorNotes: false,
  useGroupScoring: null,
  automationId: "",
  triggers: [],
};
