import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ElectronApplication, expect, type Locator, type Page, test } from "@playwright/test";
import { median } from "es-toolkit";
import { Library } from "../../electron/library/library.ts";
import { fillLibrary } from "../../electron/library/testing/big-library.ts";
import { report } from "../support/bench.ts";
import { type Effect, inputToEffect, reportAgainstTextarea } from "./paint.ts";
import { keystrokeToPaint, launchBare, launchStudio, memoryMiB, percentile, SETTLE_MS } from "./windows.ts";

const STARTS = 15;
const SEARCH_ROUNDS = 3;
const SEARCHES = ["wren hall", "lantern cafe", "nakamura 12", "no such words", "copper river", "soren vale"];
/** Each search is typed, and then deleted letter by letter. */
const KEYS = SEARCHES.flatMap((search) => [...search, ...Array.from(search, () => "Backspace")]);
/** Those of the first two searches. */
const SLOW_KEYS = 42;
const MEMORY_EVERY_MS = 250;

let scratch: string;
const bare = () => launchBare(join(scratch, "bare"));
const empty = () => launchStudio(join(scratch, "empty"), "[role=listbox][aria-busy=false]");
const full = () => launchStudio(join(scratch, "full"), "[role=option]");
const ms = (value: number) => `${Number(value.toPrecision(3))} ms`;

/** For each key, the list as it must be once it answers: the library's own first match and count. */
async function expectedResults(): Promise<Effect[]> {
  const library = await Library.open(join(scratch, "full"));
  library.watch(() => undefined);
  const effects: Effect[] = [];
  let search = "";
  for (const key of KEYS) {
    search = key === "Backspace" ? search.slice(0, -1) : search + key;
    const found = await library.list({ search });
    const rows = found.length
      ? ` [aria-posinset="1"][aria-setsize="${found.length}"][data-id="${found[0].id}"]`
      : ":not(:has([role=option]))";
    effects.push({ selector: `[data-search="${search}"]${rows}` });
  }
  await library.close();
  return effects;
}

async function typeSearches(box: Locator): Promise<number[]> {
  await box.page().bringToFront();
  await box.focus();
  return keystrokeToPaint(box.page(), KEYS);
}

async function search(page: Page, expected: Effect[]): Promise<{ echo: number[]; results: number[] }> {
  let echo: number[];
  const results = await inputToEffect(page, "keydown", expected, async () => {
    echo = await typeSearches(page.getByRole("searchbox"));
  });
  return { echo, results };
}

async function peakMiB(app: ElectronApplication, work: Promise<unknown>): Promise<number> {
  const done = work.then(() => true);
  let peak = 0;
  do peak = Math.max(peak, await memoryMiB(app));
  while (!(await Promise.race([done, setTimeout(MEMORY_EVERY_MS)])));
  return peak;
}

async function expectPortraits(page: Page): Promise<void> {
  const undrawn = (rows: Element[]) => rows.filter((row) => !row.querySelector("img")?.naturalWidth).length;
  await expect.poll(() => page.getByRole("option").evaluateAll(undrawn)).toBe(0);
}

/** A first start makes Chromium's profile, which no later one does. */
async function startOnce(launch: typeof bare): Promise<void> {
  const { app } = await launch();
  await setTimeout(SETTLE_MS);
  await app.close();
}

test.beforeEach(async () => {
  scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  await fillLibrary(join(scratch, "full"), 10_000);
  await startOnce(bare);
});

test.afterEach(() => rmSync(scratch, { recursive: true, force: true }));

test("start to a usable shelf", async () => {
  for (const launch of [empty, full]) await startOnce(launch);
  const times: number[][] = [[], [], []];
  for (let round = 0; round < STARTS; round++) {
    for (const [index, launch] of [bare, empty, full].entries()) {
      const { app, startMs } = await launch();
      times[index].push(startMs);
      await app.close();
    }
  }
  const [bareMs, emptyMs, fullMs] = times.map(median);
  report(
    "Start, against a bare window",
    emptyMs / bareMs,
    { atMost: 1.3 },
    { detail: `${ms(emptyMs)}, ${ms(bareMs)}` },
  );
  report(
    "Start with 10,000, against none",
    fullMs / emptyMs,
    { atMost: 1.5 },
    { detail: `${ms(fullMs)}, ${ms(emptyMs)}` },
  );
});

test("search and memory with 10,000 personas", async () => {
  const expected = await expectedResults();
  const floor = await bare();
  await setTimeout(SETTLE_MS);
  const bareMiB = await memoryMiB(floor.app);
  const reportMemory = (figure: string, mib: number, atMost: number): void =>
    report(
      figure,
      mib / bareMiB,
      { atMost },
      { detail: `${Math.round(mib)} MiB, ${Math.round(bareMiB)} MiB` },
    );

  const first = await full();
  const firstSight = setTimeout(SETTLE_MS).then(() => search(first.page, expected));
  reportMemory("Peak memory while thumbnails are first made", await peakMiB(first.app, firstSight), 1.5);
  console.log(`A search keystroke meanwhile, at p95: ${ms(percentile((await firstSight).echo, 0.95))}`);
  await expectPortraits(first.page);
  await first.app.close();
  expect(readdirSync(join(scratch, "full", "cache", "thumbnails")).length).toBeGreaterThan(50);

  const { app, page } = await full();
  await setTimeout(SETTLE_MS);
  reportMemory("Memory with 10,000, against a bare window", await memoryMiB(app), 1.6);

  // They take turns, so that a busy moment of the machine falls on both.
  const [plain, echo, results] = [[], [], []];
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    plain.push(...(await typeSearches(floor.page.locator("textarea"))));
    const ours = await search(page, expected);
    echo.push(...ours.echo);
    results.push(...ours.results);
  }
  reportAgainstTextarea("A search keystroke at p95, against a textarea", echo, plain, 2);
  reportAgainstTextarea("The same until its results are painted", results, plain, 3);
  reportMemory("Memory after searching", await memoryMiB(app), 1.6);

  await page.getByRole("option").first().click();
  await page.getByRole("textbox", { name: "Text", exact: true }).waitFor();
  await setTimeout(SETTLE_MS);
  console.log(`With a persona open: ${Math.round(await memoryMiB(app))} MiB`);

  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("heading", { name: "Gallery" }).waitFor();
  // Its larger thumbnails are made first.
  await typeSearches(page.getByRole("searchbox"));
  await expectPortraits(page);
  const inGallery = await typeSearches(page.getByRole("searchbox"));
  // The gallery searches at a pause, so each of these keys is followed by one.
  const galleryResults = await inputToEffect(page, "keydown", expected.slice(0, SLOW_KEYS), async () => {
    for (const key of KEYS.slice(0, SLOW_KEYS))
      await Promise.all([page.keyboard.press(key), setTimeout(300)]);
  });
  reportAgainstTextarea("A search keystroke in the gallery", inGallery, plain, 2);
  reportAgainstTextarea("The same until its results are painted", galleryResults, plain, 3);
  reportMemory("Memory in the gallery", await memoryMiB(app), 1.6);
  await Promise.all([floor.app.close(), app.close()]);
});
