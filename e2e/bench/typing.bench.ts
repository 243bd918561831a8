import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { fillLibrary, prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { SyncResult } from "../../shared/sync/connection.ts";
import { report } from "../support/bench.ts";
import { runCli } from "../support/cli.ts";
import { marinara } from "../support/connections.ts";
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

/** What else the studio is busy with while it is typed in. The textarea has the machine to itself. */
interface Load {
  prepare(home: string): Promise<void>;
  during(page: Page, typing: () => Promise<number[]>): Promise<number[]>;
}

/** Types into the last variant, if there is one. */
async function measure(figure: string, persona: PersonaDraft, load?: Load): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  const home = join(scratch, "home");
  await fillLibrary(home, 10_000, [persona]);
  await load?.prepare(home);
  const bare = await launchBare(join(scratch, "bare"));
  const studio = await launchStudio(home, "[role=option]");
  const textarea = bare.page.getByRole("textbox");
  await textarea.fill(TEXT);
  await studio.page.getByRole("searchbox").fill("Longwinded");
  await studio.page.getByRole("option", { name: "Longwinded" }).click();
  await studio.page.getByRole("searchbox").clear();
  await expect(studio.page.getByText("tokens in all")).toBeVisible();
  if (persona.variants) await studio.page.getByRole("radio", { name: persona.variants.at(-1)?.name }).click();

  const typeInStudio = (): Promise<number[]> =>
    typeInto(studio.page.getByRole("textbox", { name: "Text", exact: true }));
  const [plain, ours]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    plain.push(...(await typeInto(textarea)));
    ours.push(...(await (load ? load.during(studio.page, typeInStudio) : typeInStudio())));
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

test("typing stays within its goal during a sync", async () => {
  const app = await marinara();
  const random = seededRandom(3);
  for (let index = 0; index < 1000; index++)
    await app.add({ name: `Linked ${index}`, description: prose(random, 2000) });
  const rows = [...(app.server.rows?.values() ?? [])];
  let edits = 0;

  async function receiveAll(page: Page): Promise<SyncResult[]> {
    edits++;
    for (const row of rows) row.description += ` Edit ${edits}.`;
    const outcome = await page.evaluate(() => window.studio.invoke("connections.sync", {}));
    if (!outcome.ok) throw new Error(outcome.message);
    return outcome.value as SyncResult[];
  }

  await measure("The same while a sync receives 1,000 edited personas", PLAIN, {
    async prepare(home) {
      await runCli(home, ["connect", "marinara", app.server.url]);
      await runCli(home, ["pull", "marinara"]);
    },
    async during(page, typing) {
      let isTyping = true;
      const outcomes = new Set<string>();
      async function keepSyncing(): Promise<void> {
        while (isTyping) for (const { outcome } of await receiveAll(page)) outcomes.add(outcome);
      }
      const syncing = keepSyncing();
      const delays = await typing();
      isTyping = false;
      await Promise.all([page.evaluate(() => window.studio.invoke("connections.stop", undefined)), syncing]);
      expect([...outcomes]).toEqual(["received"]);
      return delays;
    },
  });
  app.server.close();
});
