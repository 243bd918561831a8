import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sampleInstall } from "../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { listen } from "./support/listener.ts";
import { expect, sample, test } from "./support/test.ts";

const WREN = "1798218383027-WrenHalloway.png";

test("a persona is updated in a SillyTavern install, once that has stopped", async ({ studio }) => {
  const { page } = studio;
  const dialog = page.getByRole("dialog", { name: "Send to SillyTavern" });
  const button = (name: string) => dialog.getByRole("button", { name, exact: true });
  async function look(name: string) {
    await studio.expectAccessible();
    await studio.screenshot(`send-${name}-light`);
    await studio.setTheme("dark");
    await studio.screenshot(`send-${name}-dark`);
  }
  const install = await sampleInstall(join(studio.scratch, "SillyTavern"));
  const before = install.settings();
  const server = await listen();
  install.setPort(server.host.split(":")[1]);
  await studio.setSize(900, 600);
  await studio.cli("import", install.root);
  await page.getByRole("option", { name: /Wren Halloway/ }).click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Wren of Gullwing");
  const text = page.getByRole("textbox").filter({ hasText: "I keep the lamp" });
  await text.press("ControlOrMeta+End");
  await page.keyboard.insertText(" The stairs number ninety.");

  await studio.command("send-to-sillytavern");
  await expect(dialog).toContainText("Where is SillyTavern?");
  await look("choose");
  await studio.answerOpenDialog(sample("rolecall"));
  await button("Choose its folder…").click();
  await expect(dialog.getByRole("alert")).toContainText("no SillyTavern data");
  await studio.answerOpenDialog(install.root);
  await button("Choose its folder…").click();
  await expect(dialog.getByRole("alert")).toContainText("SillyTavern is running");
  await expect(button("Send 1 persona")).toBeDisabled();
  await look("running");

  server.close();
  await button("Check again").click();
  await expect(dialog.locator("ins")).toContainText("The stairs number ninety.");
  await expect(dialog).toContainText("Changes the name (was “Wren Halloway”)");
  await look("change");
  expect(install.settings()).toEqual(before);
  await button("Send 1 persona").click();
  await expect(dialog).toContainText("Start SillyTavern to see the change");
  await look("done");
  const { personas, persona_descriptions, default_persona } = install.settings().power_user;
  expect(personas).toEqual({ ...before.power_user.personas, [WREN]: "Wren of Gullwing" });
  expect(persona_descriptions[WREN].description).toMatch(/sea glass\. The stairs number ninety\.$/);
  expect(default_persona).toBe(before.power_user.default_persona);
  expect(readdirSync(join(install.user, "backups"))).toHaveLength(1);

  await button("Done").click();
  await studio.command("send-to-sillytavern");
  await expect(dialog).toContainText("Nothing to send");
  await look("nothing");
});
