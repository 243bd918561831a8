import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, test } from "@playwright/test";
import { fillLibrary, prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { report } from "../support/bench.ts";
import { keystrokeToPaint, launchBare, launchStudio, percentile } from "./windows.ts";

const TEXT = prose(seededRandom(1), 20_000);
const ROUNDS = 4;
const BURSTS = ["the heron waits by the reeds ", "and {{user}} rows past it ", "without a single word "];
/** Each is long enough to start the preview and the counts, and the longest a save, just as typing resumes. */
const PAUSES_MS = [110, 200, 320];

async function typeInto(box: Locator): Promise<number[]> {
  const page = box.page();
  await page.bringToFront();
  await box.press("ControlOrMeta+End");
  const delays: number[] = [];
  for (const [index, burst] of BURSTS.entries()) {
    await setTimeout(PAUSES_MS[index]);
    delays.push(...(await keystrokeToPaint(page, [...burst])));
  }
  return delays;
}

const PLAIN: PersonaDraft = { body: { name: "Longwinded", content: TEXT } };

/** Every other block is on, and each variant has a text and a switch of its own. */
function withBlocksAndVariants({ body }: PersonaDraft): PersonaDraft {
  const random = seededRandom(2);
  const blocks = Array.from({ length: 50 }, (_, index) => ({
    id: `block-${index}`,
    label: `Block ${index}`,
    text: prose(random, 200),
    enabled: index % 2 === 0,
  }));
  const variants = Array.from({ length: 20 }, (_, index) => ({
    id: `variant-${index}`,
    name: `Variant ${index}`,
    overrides: ["sections.appearance"],
    body: { name: "", content: "", sections: { appearance: prose(random, 1000) } },
    switches: { [`block-${index}`]: index % 2 === 1 },
  }));
  return { body: { ...body, blocks }, variants };
}

/** Types into the last variant, if there is one. */
async function measure(figure: string, persona: PersonaDraft): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  const home = join(scratch, "home");
  await fillLibrary(home, 10_000, [persona]);
  const bare = await launchBare(join(scratch, "bare"));
  const studio = await launchStudio(home, "[role=option]");
  const textarea = bare.page.getByRole("textbox");
  await textarea.fill(TEXT);
  await studio.page.getByRole("searchbox").fill("Longwinded");
  await studio.page.getByRole("option", { name: "Longwinded" }).click();
  await studio.page.getByRole("searchbox").clear();
  await expect(studio.page.getByText("tokens in all")).toBeVisible();
  if (persona.variants) await studio.page.getByRole("radio", { name: persona.variants.at(-1)?.name }).click();

  const [plain, ours]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    plain.push(...(await typeInto(textarea)));
    ours.push(...(await typeInto(studio.page.getByRole("textbox", { name: "Text", exact: true }))));
  }
  await expect(studio.page.getByRole("region", { name: "What the model sees" })).toContainText("single word");
  await Promise.all([bare.app.close(), studio.app.close()]);
  rmSync(scratch, { recursive: true, force: true });

  const ms = (delays: number[]): string =>
    `median ${percentile(delays, 0.5).toFixed(1)}, p95 ${percentile(delays, 0.95).toFixed(1)} ms`;
  report(
    figure,
    percentile(ours, 0.95) / percentile(plain, 0.95),
    { atMost: 2 },
    { detail: `${ours.length} keys; studio ${ms(ours)}; textarea ${ms(plain)}` },
  );
}

test("typing in a long persona in a large library", () =>
  measure("Keystroke to paint at p95, against a plain textarea", PLAIN));

test("typing in a variant, with 50 blocks and 20 variants", () =>
  measure("The same with 50 blocks and 20 variants", withBlocksAndVariants(PLAIN)));
