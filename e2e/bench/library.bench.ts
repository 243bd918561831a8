import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ElectronApplication, expect, type Locator, test } from "@playwright/test";
import { median } from "es-toolkit";
import { fillLibrary } from "../../electron/library/testing/big-library.ts";
import { report } from "../support/bench.ts";
import { keystrokeToPaint, launchBare, launchStudio, memoryMiB, percentile } from "./windows.ts";

const STARTS = 15;
const SEARCH_ROUNDS = 3;
/** Long enough for what follows start-up, such as checking the index, to be over. */
const SETTLE_MS = 4000;
const SEARCHES = ["wren hall", "lantern cafe", "nakamura 12", "no such words", "copper river", "soren vale"];

let scratch: string;
let firstSight: { delays: number[]; mib: number };
const bare = () => launchBare(join(scratch, "bare"));
const empty = () => launchStudio(join(scratch, "empty"), "[role=listbox][aria-busy=false]");
const full = () => launchStudio(join(scratch, "full"), "[role=option]");
const ms = (value: number) => `${Number(value.toPrecision(3))} ms`;

async function typeSearches(box: Locator): Promise<number[]> {
  await box.page().bringToFront();
  await box.focus();
  const keys = SEARCHES.flatMap((search) => [...search, ...Array.from(search, () => "Backspace")]);
  return keystrokeToPaint(box.page(), keys);
}

/** They leave once they are idle. */
async function pictureWorkersGone(app: ElectronApplication): Promise<void> {
  const services = () => app.evaluate(({ app }) => app.getAppMetrics().map(({ serviceName }) => serviceName));
  await expect.poll(services, { timeout: 60_000 }).not.toContain("node.mojom.NodeService");
}

test.beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  await fillLibrary(join(scratch, "full"), 10_000);
  // A first start makes Chromium's profile and the thumbnails, which no later one does.
  for (const launch of [bare, empty, full]) {
    const { app, page } = await launch();
    await setTimeout(SETTLE_MS);
    if (launch === full) {
      firstSight = { delays: await typeSearches(page.getByRole("searchbox")), mib: await memoryMiB(app) };
      await pictureWorkersGone(app);
    }
    await app.close();
  }
});

test.afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("start to a usable shelf", async () => {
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
    { atMost: 1.5 },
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
  const floor = await bare();
  await setTimeout(SETTLE_MS);
  const bareMiB = await memoryMiB(floor.app);
  const { app, page } = await full();
  await setTimeout(SETTLE_MS);
  const shelfMiB = await memoryMiB(app);

  // They take turns, so that a busy moment of the machine falls on both.
  const [plain, ours] = [[], []];
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    plain.push(...(await typeSearches(floor.page.locator("textarea"))));
    ours.push(...(await typeSearches(page.getByRole("searchbox"))));
  }
  const searchedMiB = await memoryMiB(app);
  await page.getByRole("option").first().click();
  await page.getByRole("textbox", { name: "Text", exact: true }).waitFor();
  await setTimeout(SETTLE_MS);
  await pictureWorkersGone(app);
  const editingMiB = await memoryMiB(app);
  await page.getByRole("searchbox").fill("soren vale");
  await expect(page.getByRole("option").first()).toContainText("Søren Vale");
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("heading", { name: "Gallery" }).waitFor();
  // Its larger thumbnails are made first.
  await typeSearches(page.getByRole("searchbox"));
  await pictureWorkersGone(app);
  const [inGallery, galleryMiB] = [await typeSearches(page.getByRole("searchbox")), await memoryMiB(app)];
  await Promise.all([floor.app.close(), app.close()]);

  const [bareMs, searchMs, firstMs] = [plain, ours, firstSight.delays].map((each) => percentile(each, 0.95));
  const against = (mib: number) => ({ detail: `${Math.round(mib)} MiB, ${Math.round(bareMiB)} MiB` });
  report("Memory with 10,000, against a bare window", shelfMiB / bareMiB, { atMost: 1.6 }, against(shelfMiB));
  report("The same after searching", searchedMiB / bareMiB, { atMost: 1.6 }, against(searchedMiB));
  report(
    "Search keystroke p95, against a textarea",
    searchMs / bareMs,
    { atMost: 2 },
    { detail: `${ours.length} keys; ${ms(searchMs)}, ${ms(bareMs)}` },
  );
  const galleryMs = percentile(inGallery, 0.95);
  report("The same in the gallery", galleryMs / bareMs, { atMost: 2 }, { detail: ms(galleryMs) });
  report("Memory in the gallery", galleryMiB / bareMiB, { atMost: 1.6 }, against(galleryMiB));
  console.log(`With a persona open: ${against(editingMiB).detail}`);
  console.log(
    `While thumbnails are first made: ${against(firstSight.mib).detail}; search p95 ${ms(firstMs)}`,
  );
});
