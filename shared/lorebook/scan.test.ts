import fc from "fast-check";
import { expect, it } from "vitest";
import { newEntry } from "./entry.ts";
import { lorebookHints } from "./hints.ts";
import { needlesOf, patternOf } from "./key-patterns.ts";
import { scanLorebooks } from "./scan.ts";
import { generatedBook, generatedChat } from "./testing/generated-books.ts";

const runPatterns = (searches) =>
  searches.map(({ pattern, text }) => {
    if (pattern.source === "slow") return "stopped";
    const match = new RegExp(pattern).exec(text);
    return match ? match.index + match[0].length : "no-match";
  });
const bookOf = (entries, settings = {}) => ({
  settings,
  entries: entries.map((entry, index) =>
    newEntry({ id: String(index), title: "ABCD"[index], keys: ["reed"], content: "Text.", ...entry }),
  ),
});
const scan = (draft, messages, run = runPatterns) =>
  scanLorebooks(
    [{ id: "book", draft }],
    [messages].flat().map((text) => ({ text })),
    { runPatterns: run },
  );
const told = ({ fired, near }) => [
  ...fired.map(({ reason }) => `+ ${reason}`),
  ...near.map(({ reason }) => `- ${reason}`),
];

const LATEST = "“reed” is in the latest message";
const secondary = (logic) => ({ secondaryKeys: ["fen", "gull"], logic });

it.each([
  [{}, "A REED.", `+ ${LATEST}.`],
  [{}, "Nothing.", undefined],
  [{ constant: true }, [], "+ It is always sent."],
  [{}, ["reed", "x"], "+ “reed” is in the message 1 before the latest."],
  [{}, ["reed", "x", "x"], "- “reed” is in the chat, but beyond its scan depth of 2."],
  [{}, "reeds", "- “reed” is there only inside a longer word."],
  [{ matchWholeWords: false }, "reeds", `+ ${LATEST}.`],
  [{ caseSensitive: true }, "Reed", "- “reed” is there only with other capitals."],
  [{ keys: ["灯台"] }, "あの灯台へ行く", "+ “灯台” is in the latest message."],
  [{ keys: ["re+d"], useRegex: true }, "REEED", "+ “/re+d/i” matches the latest message."],
  [{ keys: ["/slow/"] }, "slow", "- “/slow/” takes too long to run, and counts as not found."],
  [{ enabled: false }, "reed", `- ${LATEST}, but the entry is off.`],
  [{ delay: 3 }, "reed", `- ${LATEST}, but it waits until the chat has 3 messages.`],
  [{ probability: 0 }, "reed", `- ${LATEST}, but its chance is 0%.`],
  [secondary("any"), "reed fen", `+ ${LATEST}, with “fen”.`],
  [secondary("any"), "reed", `- ${LATEST}, but it also needs one of “fen”, “gull”.`],
  [secondary("all"), "reed fen", `- ${LATEST}, but it also needs “gull”.`],
  [secondary("none"), "reed fen", `- ${LATEST}, but it is ruled out by “fen”.`],
  [secondary("not-all"), "reed fen", `+ ${LATEST}, without “gull”.`],
  [secondary("not-all"), "reed fen gull", `- ${LATEST}, but it is ruled out by “fen”, “gull” together.`],
])("judges %j on %j", (entry, messages, verdict) => {
  expect(told(scan(bookOf([entry]), messages))).toEqual(verdict ? [verdict] : []);
});

it.each([
  [{}, {}, {}, "+ “fen” is in the text of “A”."],
  [{}, { keys: ["/f.n/"] }, {}, "+ “/f.n/” matches the text of “A”."],
  [{}, { excludeRecursion: true }, {}, "- “fen” is in the text of “A”, but other entries cannot fire it."],
  [{ preventRecursion: true }, {}, {}, "- “fen” is in the text of “A”, which fires no other entries."],
  [{}, {}, { recursive: false }, "- “fen” is in the text of “A”, but recursion is off."],
  [{}, {}, { maxRecursion: 0 }, "- “fen” is in the text of “A”, but the recursion limit is reached."],
  [{}, { keys: ["reed"], delayUntilRecursion: 1 }, {}, `+ ${LATEST}.`],
])("follows recursion from %j to %j under %j", (first, second, settings, verdict) => {
  const book = bookOf(
    [
      { content: "In the fen.", ...first },
      { keys: ["fen"], ...second },
    ],
    settings,
  );
  expect(told(scan(book, "reed"))[1]).toBe(verdict);
});

it("shows chance and timed effects, and rolls nothing", () => {
  const { fired, near } = scan(
    bookOf([{ group: "g" }, { group: "g", groupWeight: 300, probability: 40, sticky: 2, cooldown: 1 }]),
    "reed",
  );
  expect(fired).toMatchObject([{ title: "B", chance: 30 }]);
  expect(fired[0].notes).toEqual([
    "It is sent 40% of the time.",
    "It wins the group “g” 75% of the time.",
    "It then stays for 2 messages.",
    "After firing, it rests for 1 message.",
  ]);
  expect(near).toMatchObject([{ title: "A", kind: "chance", reason: expect.stringContaining("only 25%") }]);
});

it("gives patterns text in proportion to a chain of entries that fire each other", () => {
  const searched = (length) => {
    const chain = Array.from({ length }, (_, index) => ({
      title: "Link",
      keys: [`/\\bw${index}x\\b/`],
      content: `${"Filler. ".repeat(200)}w${index + 1}x`,
    }));
    let characters = 0;
    const { fired } = scan(bookOf(chain), "w0x", (searches) => {
      for (const { text } of searches) characters += text.length;
      return runPatterns(searches);
    });
    expect(fired).toHaveLength(length);
    return characters;
  };
  expect(searched(1000)).toBeLessThanOrEqual(10 * searched(100));
});

it("skips no pattern that would match", () => {
  const parts = String.raw`a b ab B ( ) ( ) (?: (?! (?<= (?<n> | | ? * + {0,2} {2} [a|)] [^] \b \x61 \u0062 \1 \( . ^ \k<n> \c`;
  const source = fc.array(fc.constantFrom(...parts.split(" ")), { minLength: 1, maxLength: 7 });
  const text = fc.string({ unit: fc.constantFrom(..."abB ("), maxLength: 6 });
  fc.assert(
    fc.property(source, fc.constantFrom("", "i", "u"), text, (parts, flags, text) => {
      const pattern = patternOf(`/${parts.join("")}/${flags}`);
      if (!(pattern instanceof RegExp) || !pattern.test(text)) return true;
      return needlesOf(pattern)?.some((needle) => text.toLowerCase().includes(needle)) ?? true;
    }),
    { seed: 1, numRuns: 20_000 },
  );
  expect(needlesOf(/\b(Gull|terns?)\b/i)).toEqual(["gull", "tern"]);
});

it("reads a pattern of any depth", () => {
  const key = `/${"(".repeat(2400)}reed${")".repeat(2400)}/`;
  expect(needlesOf(patternOf(key))).toEqual(["reed"]);
});

it.each([
  [{ keys: [" "] }, "it has no keys"],
  [{ scanDepth: 0 }, "its scan depth is 0"],
  [{ keys: ["(open"], useRegex: true }, "“/(open/i” is not a valid regular expression"],
  [{ secondaryKeys: ["Reed"], logic: "none" }, "rule out its own keys"],
  [{ delayUntilRecursion: 1, excludeRecursion: true }, "not allowed to fire it"],
  [{ group: "g" }, "“A” always wins the group “g”"],
  [{ content: "" }, "no text"],
])("hints at %j", (entry, words) => {
  const book = bookOf([
    { constant: true, group: "g", groupOverride: true },
    entry,
    { keys: [], content: "" },
  ]);
  expect(lorebookHints(book)).toEqual([{ id: "1", title: "B", message: expect.stringContaining(words) }]);
});

it("fires no entry that a hint says can never fire", () => {
  fc.assert(
    fc.property(generatedBook, fc.boolean(), generatedChat, (book, recursive, chat) => {
      const draft = { ...book, settings: { recursive } };
      const never = lorebookHints(draft).filter(({ message }) => message.includes("never fire"));
      const { fired } = scanLorebooks([{ id: "book", draft }], chat, { runPatterns });
      expect(never.filter(({ id }) => fired.some((entry) => entry.id === id))).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
