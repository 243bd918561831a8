/** SillyTavern's own scan is the judge of ours. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { countBy } from "es-toolkit";
import fc from "fast-check";
import { writeLorebook } from "../../codecs/lorebook/export.ts";
import { lorebookTargetOf } from "../../codecs/registry.ts";
import { patternRunner } from "../../electron/lore/run-patterns.ts";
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
  for (const { name, draft } of cases) {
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

for (const [title, rules, some] of [
  ["as it is installed", USUAL_RULES, cases],
  [
    "with recursion and whole words off",
    { ...USUAL_RULES, recursive: false, matchWholeWords: false },
    cases.slice(0, 100),
  ],
]) {
  test(`fires the entries that SillyTavern fires, ${title}`, async () => {
    await tab.page.evaluate(({ recursive, matchWholeWords }) => {
      if (recursive) return;
      $("#world_info_recursive").prop("checked", recursive).trigger("input");
      $("#world_info_match_whole_words").prop("checked", matchWholeWords).trigger("input");
    }, rules);
    const fill = (text: string) => text.replaceAll("{{user}}", "Robin");
    const [differences, scans] = [[], []];
    for (const { name, draft, chats } of some) {
      for (const [index, theirs] of (await theirScans(name, chats)).entries()) {
        const scan = scanLorebooks([{ id: name, draft }], chats[index], {
          runPatterns: patternRunner(),
          rules,
          fill,
        });
        const ours = scan.fired.map(({ title }) => title);
        if (String(ours) !== String(theirs)) differences.push({ name, chat: index, ours, theirs });
        scans.push(scan);
      }
    }
    const fired = countBy(
      scans.flatMap(({ fired }) => fired),
      ({ kind }) => kind,
    );
    const near = countBy(
      scans.flatMap(({ near }) => near),
      ({ kind }) => kind,
    );
    console.log(`${scans.length - differences.length} of ${scans.length} scans agree.`, { fired, near });
    expect(differences.slice(0, 5)).toEqual([]);
    expect(Object.keys(fired).sort()).toEqual(["constant", "key", "recursion"]);
  });
}
