/** `npm run screenshots`: the pictures in the README and the manual, from the real window. */
import { join } from "node:path";
import sharp from "sharp";
import { appRoot } from "../electron/resources.ts";
import { ACCOUNT, expectMark, lumiverse, marinara } from "./support/connections.ts";
import { openByName, writeFor } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";
import { chooseTarget, planExport } from "./support/transfer.ts";

async function save(page, name) {
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => [...document.images].every(({ complete }) => complete));
  const picture = await page.screenshot({ animations: "disabled" });
  await sharp(picture)
    .webp({ quality: 90 })
    .toFile(join(appRoot, "docs", "images", `${name}.webp`));
}

test("the manual's screenshots", async ({ studio }) => {
  const { page } = studio;
  await studio.setSize(1440, 900);
  await studio.setTheme("dark");
  await studio.invoke("import.samples");
  await studio.cli("import", sample("rolecall/twin-card.png"), sample("marinara/Juniper Vale.marinara.json"));
  await openByName(studio, "Sabeline Oru");
  await writeFor(studio, "SillyTavern");
  await expect(page.getByRole("region", { name: "What the model sees" })).toContainText(/\d+ tokens/);
  await save(page, "studio");

  await expect(await planExport(studio, "Marinara persona")).toContainText("Stays behind");
  await expect(page.getByRole("region", { name: "The file" })).toHaveAttribute("aria-busy", "false");
  await save(page, "export");
  await chooseTarget(studio, "Designed card");
  await expect(page.getByRole("img", { name: "Sabeline Oru.png" })).toBeVisible();
  await save(page, "share");
  await page.keyboard.press("Escape");

  await studio.setTheme("light");
  await studio.command("show-board");
  await expect(page.getByRole("img", { name: /safe-by-morning/ })).toBeVisible();
  await expect(page.getByText("Preparing")).toBeHidden();
  await save(page, "image-board");
});

test("the Connections page", async ({ studio }) => {
  const apps = { lumiverse: await lumiverse(), marinara: await marinara() };
  await studio.setSize(1440, 900);
  await studio.setTheme("dark");
  await studio.invoke("import.samples");
  const personas = JSON.parse((await studio.cli("list", "--json")).stdout);
  const [first, second] = personas;
  for (const [app, { server }] of Object.entries(apps)) {
    const signIn = app === "lumiverse" ? ACCOUNT : {};
    const { id } = await studio.invoke("connections.connect", { app, address: server.url, ...signIn });
    await studio.invoke("connections.link", { connection: id, ids: personas.map((each) => each.id) });
  }
  await studio.command("show-connections");
  await studio.invoke("connections.sync", {});
  await apps.lumiverse.retype(first.name, ".", ", they say.");
  await apps.marinara.retype(second.name, /\w+/, "Theirs");
  await apps.lumiverse.retype(second.name, /\w+/, "Ours");
  await studio.invoke("connections.sync", {});
  await studio.invoke("connections.setAutomatic", { isAutomatic: true });
  await expectMark(studio, second.name, "Marinara: conflict");
  await save(studio.page, "connections");
  for (const { server } of Object.values(apps)) server.close();
});
