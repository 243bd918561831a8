import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { range } from "es-toolkit";
import { fillLibrary, prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { click, inputToEffect, reportAgainstTextarea } from "./paint.ts";
import { addLore, withBlocksAndVariants } from "./rich-persona.ts";
import { keystrokeToPaint, launchBare, launchStudio, SETTLE_MS } from "./windows.ts";

const ROUNDS = 5;
const KEYS = [..."the heron waits by the reeds and rows past it"];
/** Long enough for the preview and the token counts to follow. */
const LOOK_MS = 250;
const TEXT_LINE = "[data-field=content] .cm-line";

const random = seededRandom(4);
/** Each text starts with its own name, by which the benchmark knows that it is on show. */
const textOf = (name: string): string => `${name}. ${prose(random, 1200)}`;

/** Like the library's others. Digits sort first, so these are at the top of the shelf. */
const OPENED = range(8).map((index): PersonaDraft => {
  const name = `${index} Opened`;
  const sections = { appearance: prose(random, 400), history: prose(random, 400) };
  return { body: { name, content: textOf(name), sections } };
});

const SWITCHED = withBlocksAndVariants({ body: { name: "0 Many-sided", content: textOf("Base") } });
for (const variant of SWITCHED.variants) {
  variant.overrides.push("content");
  variant.body.content = textOf(variant.name);
}

function clickEach(page: Page, names: string[], target: (name: string) => Locator): Promise<number[]> {
  const effects = names.map((name) => ({ selector: TEXT_LINE, text: `${name}.` }));
  return inputToEffect(page, "click", effects, async () => {
    for (const name of names) {
      await click(target(name));
      await setTimeout(LOOK_MS);
      await expect(page.locator(TEXT_LINE).first()).toBeInViewport();
    }
  });
}

test("opening a persona, and switching its variant", async () => {
  const scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  const home = join(scratch, "home");
  await fillLibrary(home, 10_000, [...OPENED, await addLore(home, SWITCHED)]);
  const bare = await launchBare(join(scratch, "bare"));
  const { app, page } = await launchStudio(home, "[role=option]");
  const row = (name: string): Locator => page.getByRole("option", { name });
  const tab = (name: string): Locator => page.getByRole("radio", { name, exact: true });
  const names = OPENED.map(({ body }) => body.name);
  const variants = [...SWITCHED.variants.slice(0, 7).map(({ name }) => name), "Base"];
  await setTimeout(SETTLE_MS);
  const [first] = await clickEach(page, names.slice(-1), row);
  await expect(page.getByText("tokens in all")).toBeVisible();

  const [plain, opening, switching] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    await bare.page.bringToFront();
    await bare.page.getByRole("textbox").fill("");
    plain.push(...(await keystrokeToPaint(bare.page, KEYS)));
    await page.bringToFront();
    opening.push(...(await clickEach(page, names, row)));
    await row(SWITCHED.body.name).click();
    await expect(page.getByText("in all, with lore")).toBeVisible();
    switching.push(...(await clickEach(page, variants, tab)));
  }
  await Promise.all([bare.app.close(), app.close()]);
  rmSync(scratch, { recursive: true, force: true });

  reportAgainstTextarea("Opening a persona at p95, against a keystroke", opening, plain, 5);
  reportAgainstTextarea("Switching its variant", switching, plain, 5);
  console.log(`The first opening after a start, which loads the editor: ${Math.round(first)} ms`);
});
