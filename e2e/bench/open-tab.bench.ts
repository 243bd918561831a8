/** From a key in the studio to SillyTavern's open tab, against a key in that tab to its own settings file. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, test } from "@playwright/test";
import { median } from "es-toolkit";
import { playerIn } from "../sillytavern/player.ts";
import { runningSillyTavern } from "../sillytavern/running.ts";
import { Tab } from "../sillytavern/tab.ts";
import { report, timed } from "../support/bench.ts";
import { box, openByName } from "../support/editor.ts";
import { Studio } from "../support/studio.ts";

const LETTERS = "abcdefghijk";
const LOOK_MS = 10;
/** Longer than the extension stays eager after a delivery, so each edit finds it at rest. */
const REST_MS = 2500;

async function keyUntil(field: Locator, letter: string, hasArrived: () => unknown): Promise<number> {
  await field.press("ControlOrMeta+End");
  // At no fixed point of the extension's poll.
  await setTimeout(REST_MS + Math.random() * 500);
  return timed(async () => {
    await field.page().keyboard.press(letter);
    while (!(await hasArrived())) await setTimeout(LOOK_MS);
  });
}

test("an edit reaches SillyTavern's open tab", async () => {
  const tavern = await runningSillyTavern();
  const tab = await Tab.open(tavern.server.url, join(tavern.scratch, "browser"));
  let studio: Studio | undefined;
  try {
    const { id } = await tavern.studio("new", "Ash", "content=I tend the bar. ");
    await tavern.studio("link", id, "--to", "sillytavern");
    await tavern.studio("sync");
    await expect.poll(playerIn(tab.page).list).toHaveLength(2);
    await tab.select((await playerIn(tab.page).list())[1].key, "Ash");
    studio = await Studio.launch({ home: tavern.home });
    await studio.invoke("connections.setAutomatic", { isAutomatic: true });
    await openByName(studio, "Ash");

    const [here, there] = [box(studio, "Text"), tab.page.locator("#persona_description")];
    const inUse = () =>
      tab.page.evaluate(() => SillyTavern.getContext().powerUserSettings.persona_description);
    const stored = () => readFileSync(join(tavern.server.user, "settings.json"), "utf8");
    const [ours, theirs]: number[][] = [[], []];
    let typed = "";
    for (const letter of LETTERS) {
      typed += letter;
      ours.push(await keyUntil(here, letter, async () => (await inUse()).endsWith(typed)));
      typed += letter;
      theirs.push(await keyUntil(there, letter, () => stored().includes(`${typed}"`)));
      await expect(here).toContainText(typed);
    }
    const detail = `${Math.round(median(ours))} against ${Math.round(median(theirs))} ms`;
    report(
      "An edit to the open tab, against a typed one to its file",
      median(ours) / median(theirs),
      { atMost: 2 },
      { detail },
    );
  } finally {
    await studio?.dispose();
    await tab.close();
    await tavern.dispose();
  }
});
