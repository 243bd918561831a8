import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { box, button } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";

const MOST_TABS = 80;

async function tabTo(target: Locator, key = "Tab"): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < MOST_TABS; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await target.page().keyboard.press(key);
  }
  await expect(target).toBeFocused();
  await expect(target).toBeInViewport();
}

test("import, edit, switch lens and export, by keyboard alone", async ({ studio }) => {
  const { page } = studio;
  const { keyboard } = page;
  await studio.answerOpenDialog(sample("rolecall/twin-card.png"));
  await tabTo(button(studio, "Import"));
  await keyboard.press("ControlOrMeta+o");

  await tabTo(box(studio, "Quirks"));
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("Never touches a mouse.");

  const lenses = page.getByRole("radiogroup", { name: "Write for" });
  await tabTo(lenses.getByRole("radio", { checked: true }), "Shift+Tab");
  // The choice follows the focus only while the key is down.
  await keyboard.down("ArrowRight");
  await expect(lenses.getByRole("radio", { checked: true })).toHaveText("RoleCall");
  await keyboard.up("ArrowRight");
  await keyboard.press("ControlOrMeta+Shift+l");
  for (let step = 0; step < 4; step++) await keyboard.press("ControlOrMeta+l");
  await expect(lenses.getByRole("radio", { checked: true })).toHaveText("Marinara");
  await expect(page.getByRole("region", { name: "What the model sees" })).toContainText(
    "Never touches a mouse.",
  );

  const file = join(studio.scratch, "typed.marinara.json");
  await studio.answerSaveDialog(file);
  await tabTo(button(studio, "Export"), "Shift+Tab");
  await keyboard.press("Enter");
  await expect(button(studio, "Save…")).toBeEnabled();
  await tabTo(button(studio, "Save…"));
  await keyboard.press("Enter");
  await tabTo(button(studio, "Done"));
  await keyboard.press("Enter");
  await expect(button(studio, "Export")).toBeFocused();

  const [{ format, personas }] = JSON.parse((await studio.cli("inspect", file, "--json")).stdout);
  expect(format).toContain("marinara");
  expect(personas[0].body.content).toContain("Quirks: Never touches a mouse.");
});
