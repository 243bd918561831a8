import { setTimeout } from "node:timers/promises";
import { type Page, test } from "@playwright/test";
import { median } from "es-toolkit";
import { report } from "../support/bench.ts";
import { longLorebook } from "../support/lorebooks.ts";
import { Studio } from "../support/studio.ts";

const ROUNDS = 9;
/** Long enough for what follows an opening, such as hints and token counts, to be over. */
const SETTLE_MS = 1500;

/** The milliseconds from a click on a lorebook to the end of the frame that shows its entries, and to editing. */
function open(page: Page, name: string): Promise<{ painted: number; editable: number }> {
  return page.evaluate(async (name) => {
    const start = performance.now();
    const frameWith = (selector: string): Promise<number> =>
      new Promise((resolve) => {
        const look = (): void => {
          if (!document.querySelector(selector)) return void requestAnimationFrame(look);
          scheduler.postTask(() => resolve(performance.now() - start), { priority: "user-blocking" });
        };
        requestAnimationFrame(look);
      });
    document.querySelector<HTMLElement>(`[role=option] [title="${name}"]`).click();
    const row = `[data-entry][aria-label="${name} 1"]`;
    const [painted, editable] = await Promise.all([frameWith(row), frameWith(`[aria-busy=false] ${row}`)]);
    return { painted, editable };
  }, name);
}

test("opening a lorebook of 5,000 entries", async () => {
  const studio = await Studio.launch();
  const sizes = { Between: 1, Small: 50, Large: 5000 };
  for (const [name, size] of Object.entries(sizes))
    await studio.invoke("lorebook.create", { draft: longLorebook(name, size) });
  await studio.restart();
  await studio.command("show-lorebooks");
  await studio.page.getByRole("group", { name: "Between 1" }).waitFor();

  const times = { Small: [], Large: [] };
  for (let round = 0; round < ROUNDS; round++) {
    // Each is opened from the same third one, and nothing of it is left in the page by then.
    for (const name of ["Small", "Between", "Large", "Between"]) {
      await setTimeout(SETTLE_MS);
      const time = await open(studio.page, name);
      times[name]?.push(time);
    }
  }
  await studio.dispose();

  const [small, large] = [times.Small, times.Large].map((each) => median(each.map(({ painted }) => painted)));
  const detail = `${Math.round(large)} ms, ${Math.round(small)} ms`;
  report("Opening 5,000 entries, against 50", large / small, { atMost: 2 }, { detail });
  console.log(
    `All 5,000 can be edited after ${Math.round(median(times.Large.map(({ editable }) => editable)))} ms`,
  );
});
