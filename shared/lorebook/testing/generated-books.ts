/** Small lorebooks and chats over few words, so that keys collide. Nothing in them is left to chance. */
import fc from "fast-check";
import { ENTRY_POSITIONS, KEY_LOGICS, newEntry } from "../entry.ts";

const WORDS = [
  ...["reed", "Reed", "reeds", "REED", "harbour", "Harbour", "bour", "tide", "tidewater", "lamp", "old lamp"],
  ...[
    "gull",
    "salt",
    "Salt",
    "salt_pan",
    "fen",
    "c++",
    "a.b",
    "o'er",
    "7",
    "café",
    "caf",
    "İz",
    "ΟΔΟΣ",
    "οδος",
  ],
  ...[
    "灯台",
    "灯台守",
    "港町",
    "등대",
    "등대가",
    "маяк",
    "Маяк",
    "маяки",
    "منارة",
    "🌊",
    "{{user}}",
    "Robin",
  ],
];
const PATTERNS = [
  ...[
    "/reeds?/",
    "/harbou?r/i",
    "/\\b(gull|fen)\\b/",
    "/^.Robin: /",
    "/\\x01Maren:[^\\x01]*lamp/",
    "/salt$/m",
  ],
  ...[
    "/tide(?!water)/i",
    "/(?<=old )lamp/",
    "/灯台.?/u",
    "/\\p{Script=Hangul}{3}/u",
    "/(\\w)\\1/",
    "/МАЯК/i",
  ],
  ...["/gull.*fen/s", "/fen\\W*$/", "/\\d+/g", "/(unclosed/", "/a/b/", "/a\\.b|c\\+\\+/"],
];
const JOINS = [" ", " ", " ", ", ", ". ", "", "\n", "-", "の"];

const pick = (...values) => fc.constantFrom(...values);
const sometimes = (value, otherwise = undefined, rarity = 5) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: rarity - 1 }, { arbitrary: value, weight: 1 });
const prose = (most) =>
  fc
    .array(fc.tuple(pick(...WORDS), pick(...JOINS)), { minLength: 1, maxLength: most })
    .map((parts) => parts.flat().join(""));
const key = fc.oneof({ arbitrary: pick(...WORDS), weight: 4 }, { arbitrary: pick(...PATTERNS), weight: 1 });

const entry = fc.record({
  keys: fc.array(key, { minLength: 1, maxLength: 3 }),
  content: fc
    .tuple(sometimes(pick("@@activate\n", "@@dont_activate\n"), "", 30), prose(4))
    .map((parts) => parts.join("")),
  enabled: sometimes(pick(false), true, 12),
  constant: sometimes(pick(true), false, 10),
  secondaryKeys: sometimes(fc.array(key, { minLength: 1, maxLength: 3 }), undefined, 3),
  selective: sometimes(pick(false), undefined, 10),
  logic: pick(...KEY_LOGICS),
  useRegex: sometimes(pick(true), undefined, 15),
  caseSensitive: sometimes(fc.boolean(), undefined, 3),
  matchWholeWords: sometimes(fc.boolean(), undefined, 2),
  scanDepth: sometimes(fc.nat(5)),
  excludeRecursion: sometimes(pick(true), undefined, 8),
  preventRecursion: sometimes(pick(true)),
  delayUntilRecursion: sometimes(pick(1, 1, 2, 3), undefined, 8),
  delay: sometimes(fc.nat(5), undefined, 10),
  probability: sometimes(pick(0), undefined, 20),
  sticky: sometimes(pick(2), undefined, 10),
  group: sometimes(pick("weather", "mood", "mood, "), undefined, 4),
  groupOverride: fc.boolean(),
  order: pick(50, 100, 100, 200),
  position: pick(...ENTRY_POSITIONS),
  outlet: pick("", "notes"),
  depth: fc.nat(5),
  role: pick("system", "user", "assistant"),
});

export const generatedBook = fc.array(entry, { minLength: 4, maxLength: 24, size: "max" }).map((entries) => ({
  name: "Generated",
  settings: {},
  entries: entries.map((given, index) =>
    newEntry({
      ...given,
      id: String(index),
      title: `Entry ${index}`,
      // SillyTavern drops an unrelated entry when one loses in two groups, so a second group has no rival.
      group: given.group?.replace(", ", `, own${index}`),
      // Only the first of a group has a weight, so that a draw has one outcome.
      groupWeight: entries.findIndex(({ group }) => group?.[0] === given.group?.[0]) === index ? 100 : 0,
    }),
  ),
}));

export const generatedChat = fc.array(
  fc.record({
    name: pick("Robin", "Maren"),
    text: prose(6).map((text) => text.replaceAll("{{user}}", "Robin")),
  }),
  { minLength: 1, maxLength: 5 },
);
