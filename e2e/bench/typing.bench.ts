import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { fillLibrary, prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { SyncResult } from "../../shared/sync/connection.ts";
import { runCli } from "../support/cli.ts";
import { marinara } from "../support/connections.ts";
import { reportAgainstTextarea } from "./paint.ts";
import { addLore, withBlocksAndVariants } from "./rich-persona.ts";
import { keystrokeToPaint, launchBare, launchStudio } from "./windows.ts";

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

/** What else the studio is busy with while it is typed in. The textarea has the machine to itself. */
interface Load {
  prepare(home: string): Promise<void>;
  during(page: Page, typing: () => Promise<number[]>): Promise<number[]>;
}

/** A persona with variants gets lore too, and is typed into in its last variant. */
async function measure(figure: string, persona: PersonaDraft, load?: Load): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "studio-bench-"));
  const home = join(scratch, "home");
  await fillLibrary(home, 10_000, [persona.variants ? await addLore(home, persona) : persona]);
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
  const preview = studio.page.getByRole("region", { name: "What the model sees" });
  await expect(preview).toContainText(BURSTS[0]);
  await expect(preview).toContainText("single word");
  if (persona.variants) await expect(preview).toContainText("with lore");
  await expect(textarea).toHaveValue(TEXT + BURSTS.join("").repeat(ROUNDS));
  await Promise.all([bare.app.close(), studio.app.close()]);
  rmSync(scratch, { recursive: true, force: true });

  reportAgainstTextarea(figure, ours, plain, load ? 2 : 1.5);
}

test("typing in a long persona in a large library", () =>
  measure("Keystroke to paint at p95, against a plain textarea", PLAIN));

test("typing in a variant, with 50 blocks, 20 variants and lore", () =>
  measure("The same with 50 blocks, 20 variants and lore", withBlocksAndVariants(PLAIN)));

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
