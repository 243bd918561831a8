import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { median } from "es-toolkit";
import { fillLibrary } from "../../electron/library/testing/big-library.ts";
import { report } from "../support/bench.ts";
import { keystrokeToPaint, launchBare, launchStudio, memoryMiB, percentile } from "./windows.ts";

const STARTS = 7;
/** Long enough for what follows start-up, such as checking the index, to be over. */
const SETTLE_MS = 4000;
const SEARCHES = ["wren hall", "lantern cafe", "nakamura 12", "no such words", "copper river", "soren vale"];

let scratch: string;
const bare = () => launchBare(join(scratch, "bare"));
const empty = () => launchStudio(join(scratch, "empty"), "[role=listbox][aria-busy=false]");
const full = () => launchStudio(join(scratch, "full"), "[role=option]");
const ms = (value: number) => `${Number(value.toPrecision(3))} ms`;

test.beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  await fillLibrary(join(scratch, "full"), 10_000);
  // A first start makes Chromium's profile and the thumbnails, which no later one does.
  for (const launch of [bare, empty, full]) {
    const { app } = await launch();
    await setTimeout(SETTLE_MS);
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
  const keys = SEARCHES.flatMap((search) => [...search, ...Array.from(search, () => "Backspace")]);

  const floor = await bare();
  await setTimeout(SETTLE_MS);
  const bareMiB = await memoryMiB(floor.app);
  await floor.page.locator("textarea").focus();
  const bareMs = percentile(await keystrokeToPaint(floor.page, keys), 0.95);
  await floor.app.close();

  const { app, page } = await full();
  await setTimeout(SETTLE_MS);
  const shelfMiB = await memoryMiB(app);
  const restingProcesses = await app.evaluate(({ app }) => app.getAppMetrics().length);
  await page.getByRole("searchbox").focus();
  const searchMs = percentile(await keystrokeToPaint(page, keys), 0.95);
  // Portraits seen for the first time start the picture workers, which leave once they are idle.
  const busyMiB = await memoryMiB(app);
  const processCount = () => app.evaluate(({ app }) => app.getAppMetrics().length);
  await expect.poll(processCount, { timeout: 60_000 }).toBeLessThanOrEqual(restingProcesses);
  const searchedMiB = await memoryMiB(app);
  await page.getByRole("option").first().click();
  await page.getByRole("textbox", { name: "Text", exact: true }).waitFor();
  await expect.poll(processCount, { timeout: 60_000 }).toBeLessThanOrEqual(restingProcesses);
  await setTimeout(SETTLE_MS);
  const editingMiB = await memoryMiB(app);
  await page.getByRole("searchbox").fill("soren vale");
  await expect(page.getByRole("option").first()).toContainText("Søren Vale");
  await app.close();

  const against = (mib: number) => ({ detail: `${Math.round(mib)} MiB, ${Math.round(bareMiB)} MiB` });
  report("Memory with 10,000, against a bare window", shelfMiB / bareMiB, { atMost: 1.6 }, against(shelfMiB));
  report("The same after searching", searchedMiB / bareMiB, { atMost: 1.6 }, against(searchedMiB));
  console.log(
    `While making thumbnails: ${against(busyMiB).detail}. With a persona open: ${against(editingMiB).detail}`,
  );
  report(
    "Search keystroke p95, against a textarea",
    searchMs / bareMs,
    { atMost: 2 },
    { detail: `${ms(searchMs)}, ${ms(bareMs)}` },
  );
});
