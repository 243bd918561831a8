/** SillyTavern's own scan is the judge of ours. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { isEqual, mapValues, pickBy, range, sumBy } from "es-toolkit";
import fc from "fast-check";
import { writeLorebook } from "../../codecs/lorebook/export.ts";
import { heldBy, loreAppOf, loreIn } from "../../codecs/preview/lore.ts";
import { previewPersona } from "../../codecs/preview/preview.ts";
import { lorebookTargetOf } from "../../codecs/registry.ts";
import { buildRequest } from "../../electron/llm/build-request.ts";
import { patternRunner } from "../../electron/lore/run-patterns.ts";
import { CHARACTER, outlineWithLore } from "../../shared/lenses/outline.ts";
import { asTurns } from "../../shared/llm/chat.ts";
import { ENTRY_POSITIONS, KEY_LOGICS, newEntry } from "../../shared/lorebook/entry.ts";
import { scanLorebooks } from "../../shared/lorebook/scan.ts";
import { USUAL_RULES } from "../../shared/lorebook/scan-types.ts";
import { generatedBook, generatedChat } from "../../shared/lorebook/testing/generated-books.ts";
import { type Listener, listen } from "../support/listener.ts";
import { Server } from "./server.ts";
import { Tab } from "./tab.ts";

const [BOOKS, CHATS] = [400, 3];
const cases = fc
  .sample(fc.tuple(generatedBook, fc.array(generatedChat, { minLength: CHATS, maxLength: CHATS })), {
    seed: 13,
    numRuns: BOOKS,
    unbiased: true,
  })
  .map(([draft, chats], index) => ({ name: `book-${index}`, draft, chats }));

/** How many scans each feature must decide, for the set to count as covering it. */
const LEAST_DECIDED = 10;

/** Two entries at each position, whose orders differ at every other one, and some more in the chat. */
const PLACES = {
  name: "places",
  draft: {
    name: "Places",
    settings: {},
    entries: [
      ...ENTRY_POSITIONS.flatMap((position, index) => [
        { position, depth: 2 },
        { position, depth: 2, order: index % 2 ? 100 : 200 },
      ]),
      { position: "before-examples", isProse: true },
      ...[0, 1, 4, 20].flatMap((depth) =>
        ["user", "system", "assistant"].map((role) => ({ position: "at-depth", depth, role })),
      ),
    ].map(({ isProse, ...entry }, index) => {
      const speaker = entry.position.endsWith("examples") && !isProse ? "{{user}}: " : "";
      return newEntry({
        ...entry,
        id: String(index),
        constant: true,
        content: `${speaker}MARK-${entry.position}-${index}`,
      });
    }),
  },
};

let scratch: string;
let proxy: Listener;
let server: Server;
let tab: Tab;

test.beforeAll(async () => {
  test.setTimeout(900_000);
  scratch = mkdtempSync(join(tmpdir(), "persona-studio-lore-"));
  proxy = await listen();
  server = await Server.create(join(scratch, "install"), proxy.host);
  await server.start();
  mkdirSync(join(server.user, "worlds"), { recursive: true });
  const context = { now: new Date(0), newId: () => "" };
  for (const { name, draft } of [...cases, PLACES]) {
    const { back } = writeLorebook(
      { id: name, draft, sources: [] },
      lorebookTargetOf("sillytavern"),
      context,
    );
    writeFileSync(join(server.user, "worlds", `${name}.json`), back.file.bytes);
  }
  tab = await Tab.open(server.url, join(scratch, "browser"));
});

test.afterAll(async () => {
  await tab?.close();
  await server?.stop();
  await proxy?.close();
  rmSync(scratch, { recursive: true, force: true });
});

/** The titles that each chat fires, in order, with the book as the persona's own. */
function theirScans(name: string, chats) {
  return tab.page.evaluate(
    async ({ name, chats }) => {
      const { checkWorldInfo } = await new Function("return import('/scripts/world-info.js')")();
      console.debug = console.log = () => {};
      SillyTavern.getContext().powerUserSettings.persona_description_lorebook = name;
      const fired = [];
      for (const chat of chats) {
        const lines = chat.map(({ name, text }) => `${name}: ${text}`).reverse();
        // The context is so large that no token budget cuts in.
        const { allActivatedEntries } = await checkWorldInfo(lines, 1e9, true);
        fired.push([...allActivatedEntries].map(({ comment }) => comment));
      }
      return fired;
    },
    { name, chats },
  );
}

function ourScan(draft, chat, rules) {
  const fill = (text: string) => text.replaceAll("{{user}}", "Robin");
  const { fired } = scanLorebooks([{ id: "book", draft }], chat, {
    runPatterns: patternRunner(),
    rules,
    fill,
  });
  return fired.map(({ title }) => title);
}

async function judged(some) {
  const verdicts = [];
  for (const { name, draft, chats } of some) {
    const scans = await theirScans(name, chats);
    verdicts.push(...scans.map((theirs, index) => ({ name, draft, chat: chats[index], theirs })));
  }
  return verdicts;
}

/** `change` is made to each entry on our side alone. */
function differences(verdicts, rules, change = () => ({})) {
  return verdicts.flatMap(({ name, draft, chat, theirs }) => {
    const entries = draft.entries.map((entry) => ({ ...entry, ...change(entry) }));
    const ours = ourScan({ ...draft, entries }, chat, rules);
    return isEqual(ours, theirs) ? [] : { name, chat, ours, theirs };
  });
}

function expectAgreement(verdicts, rules) {
  const wrong = differences(verdicts, rules);
  const entries = sumBy(verdicts, ({ theirs }) => theirs.length);
  console.log(
    `${verdicts.length - wrong.length} of ${verdicts.length} scans agree; ${entries} entries fire.`,
  );
  expect(wrong.slice(0, 5)).toEqual([]);
}

const withoutKeys =
  (pattern: RegExp) =>
  ({ keys }) => ({ keys: keys.filter((key) => !pattern.test(key)) });
const withoutLogic =
  (wanted: string) =>
  ({ logic }) =>
    logic === wanted && { secondaryKeys: [] };

/** Each makes our scan blind to one feature. */
const BLIND_TO = {
  ...Object.fromEntries(KEY_LOGICS.map((logic) => [`secondary keys, ${logic}`, withoutLogic(logic)])),
  "secondary keys switched off": () => ({ selective: true }),
  case: () => ({ caseSensitive: false }),
  "whole words on": () => ({ matchWholeWords: false }),
  "whole words off": () => ({ matchWholeWords: true }),
  "regular expressions": withoutKeys(/^\//),
  "the flag for regular expressions": () => ({ useRegex: false }),
  "CJK keys": withoutKeys(/^[\p{Script=Han}\p{Script=Hangul}]/u),
  "macros in keys": withoutKeys(/\{\{/),
  "an entry's scan depth": () => ({ scanDepth: undefined }),
  "the app's scan depth": ({ scanDepth = 100 }) => ({ scanDepth }),
  recursion: () => ({ preventRecursion: true }),
  "fires no other entries": () => ({ preventRecursion: false }),
  "not fired by other entries": () => ({ excludeRecursion: false }),
  "fired only by other entries": () => ({ delayUntilRecursion: 0 }),
  "levels of recursion": ({ delayUntilRecursion }) => ({ delayUntilRecursion: delayUntilRecursion && 1 }),
  delay: () => ({ delay: 0 }),
  groups: () => ({ group: "" }),
  "group priority": () => ({ groupOverride: false }),
  always: () => ({ constant: false }),
  off: () => ({ enabled: true }),
  "a chance of 0": () => ({ probability: 100 }),
  "@@ lines": ({ content }) => ({ content: content.replace(/^@@.*\n/, "") }),
  order: () => ({ order: 100 }),
};

test("fires the entries that SillyTavern fires, and would not if it missed any one feature", async () => {
  const verdicts = await judged(cases);
  expectAgreement(verdicts, USUAL_RULES);
  const caught = mapValues(
    BLIND_TO,
    (change) => differences(verdicts.slice(0, verdicts.length / 2), USUAL_RULES, change).length,
  );
  console.log("Of half the scans, those that differ when ours is blind to:", caught);
  expect(pickBy(caught, (count) => count < LEAST_DECIDED)).toEqual({});
});

const TURNS = asTurns(range(7).map((index) => `MARK-turn-${index}`));

/** Gives the open chat, its character, its author's note and the persona a mark each. */
function setScene(position: number) {
  return tab.page.evaluate(
    ({ turns, position, book }) => {
      const { chat, characters, powerUserSettings } = SillyTavern.getContext();
      const said = turns.map(({ role, content }) => ({
        name: role,
        is_user: role === "user",
        mes: content,
        extra: {},
      }));
      chat.splice(0, chat.length, ...said);
      characters[0].description = characters[0].data.description = "MARK-character";
      $("#extension_floating_prompt").val("MARK-note").trigger("input");
      Object.assign(powerUserSettings, {
        persona_description: "MARK-persona",
        persona_description_position: position,
        persona_description_depth: 4,
        persona_description_role: 0,
        persona_description_lorebook: book,
      });
    },
    { turns: TURNS, position, book: PLACES.name },
  );
}

const marksIn = (messages) =>
  messages.flatMap(({ role, content }) =>
    (content.match(/MARK-[\w-]+/g) ?? []).map((mark) => ({ role, mark })),
  );

test("the try-out and the preview put each entry where SillyTavern's prompt has it", async () => {
  await tab.openChat();
  const app = loreAppOf("sillytavern");
  const books = [{ id: "book", draft: heldBy(app, PLACES.draft) }];
  const positions = { prompt: 0, author_note_top: 2, author_note_bottom: 3, in_chat: 4 };
  for (const [position, number] of Object.entries(positions)) {
    await setScene(number);
    const persona = {
      body: { name: "Robin", content: "MARK-persona", chatInjection: { position, depth: 4 } },
    };
    for (const [style, api] of Object.entries({ chat: "openai", text: "textgenerationwebui" })) {
      const theirs = marksIn(await tab.prompt(api));
      expect(theirs.length).toBeGreaterThan(PLACES.draft.entries.length);
      const lore = loreIn(app, books, {
        chat: [],
        values: { user: "Robin" },
        style,
        runPatterns: patternRunner(),
      });
      const { outline, raw } = await previewPersona(
        { id: "persona", draft: persona },
        { lens: "sillytavern", style, now: new Date() },
      );
      const shown = outlineWithLore(outline, lore.placed).map((row) => ({
        content: row.lore?.expanded ?? (row.isPersona ? raw : row === CHARACTER ? "MARK-character" : ""),
      }));
      expect
        .soft(
          marksIn(shown).map(({ mark }) => mark),
          `preview, ${position}, ${style}`,
        )
        .toEqual(theirs.map(({ mark }) => mark).filter((mark) => !/^MARK-(turn|note)/.test(mark)));
      // The try-out speaks Chat Completion.
      if (style === "text") continue;
      const sent = buildRequest({
        ...{ persona, lore, asSent: { lens: app.lens, text: raw }, history: TURNS, note: "MARK-note" },
        ...{ playedBy: "user", pictures: [], takesImages: false },
      }).map(({ role, content }) => ({ role, content: content.replace("You play", "MARK-character") }));
      expect.soft(marksIn(sent), `try-out, ${position}`).toEqual(theirs);
    }
  }
});

test("fires the same entries with recursion and whole words switched off", async () => {
  await tab.page.evaluate(() =>
    $("#world_info_recursive, #world_info_match_whole_words").prop("checked", false).trigger("input"),
  );
  const verdicts = await judged(cases.slice(0, 100));
  expectAgreement(verdicts, { ...USUAL_RULES, recursive: false, matchWholeWords: false });
  expect(differences(verdicts, USUAL_RULES).length).toBeGreaterThan(LEAST_DECIDED);
});
