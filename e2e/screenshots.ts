/** `npm run screenshots`: the pictures in the README and the manual, from the real window. */
import { join } from "node:path";
import sharp from "sharp";
import { appRoot } from "../electron/resources.ts";
import { openByName, writeFor } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";
import { planExport } from "./support/transfer.ts";

test("the manual's screenshots", async ({ studio }) => {
  const { page } = studio;
  const save = async (name) => {
    await page.mouse.move(0, 0);
    await page.waitForFunction(() => [...document.images].every(({ complete }) => complete));
    const picture = await page.screenshot({ animations: "disabled" });
    await sharp(picture)
      .webp({ quality: 90 })
      .toFile(join(appRoot, "docs", "images", `${name}.webp`));
  };
  await studio.setSize(1440, 900);
  await studio.setTheme("dark");
  await studio.invoke("import.samples");
  await studio.cli("import", sample("rolecall/twin-card.png"), sample("marinara/Juniper Vale.marinara.json"));
  await openByName(studio, "Sabeline Oru");
  await writeFor(studio, "SillyTavern");
  await expect(page.getByRole("region", { name: "What the model sees" })).toContainText(/\d+ tokens/);
  await save("studio");

  await expect(await planExport(studio, "Marinara persona")).toContainText("Stays behind");
  await save("export");
  await page.keyboard.press("Escape");

  await studio.setTheme("light");
  await studio.command("show-board");
  await expect(page.getByRole("img", { name: /safe-by-morning/ })).toBeVisible();
  await expect(page.getByText("Preparing")).toBeHidden();
  await save("image-board");
});
