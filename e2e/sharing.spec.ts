import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marinara } from "./support/connections.ts";
import { ASH, inspect } from "./support/copies.ts";
import { openByName, openNew } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, test } from "./support/test.ts";
import { answer, chooseDestination, dialogOf, saveExport } from "./support/transfer.ts";

const fileOf = (studio) => dialogOf(studio).getByRole("region", { name: "The file" });
const radio = (studio, name) => dialogOf(studio).getByRole("radio", { name, exact: true });
const clipboardOf = (studio) => studio.inMain(({ clipboard }) => clipboard.readText());

test("an app gets its best file, which is shown, with its other files and the ways without one beside it", async ({
  studio,
}) => {
  await studio.invoke("import.samples");
  await openByName(studio, "Sabeline Oru");
  await studio.command("export");
  await chooseDestination(studio, "An app");
  await radio(studio, "SillyTavern").check();
  await expect(radio(studio, "SillyTavern bundle")).toBeChecked();
  await expect(fileOf(studio)).toContainText("User Avatars/");
  await inspect(studio, "export-app");
  await radio(studio, "SillyTavern backup").check();
  await expect(fileOf(studio)).toContainText("persona_descriptions");
  await answer(studio, "Connect an app…");
  await expect(dialogOf(studio).getByRole("heading", { name: /Connect/ })).toBeVisible();
});

test("a paste box gets the very text that is shown", async ({ studio }) => {
  await openNew(studio, ASH);
  await studio.command("export");
  await chooseDestination(studio, "A paste box");
  await expect(fileOf(studio)).toContainText("night ferry");
  await answer(studio, "Copy text");
  await expect.poll(() => clipboardOf(studio)).toBe(await fileOf(studio).locator("pre").textContent());
  await studio.screenshot("export-paste");
  await answer(studio, "Fit it to a site's limit");
  await expect(studio.page.getByRole("radio", { name: "Paste box" })).toBeChecked();
});

test("a friend gets a card or a sheet, and what is saved is what was shown", async ({ studio }) => {
  await studio.invoke("import.samples");
  await openByName(studio, "Sabeline Oru");
  await studio.command("export");
  await expect(radio(studio, "Designed card")).toBeChecked();
  await expect(fileOf(studio).getByRole("img", { name: "Sabeline Oru.png" })).toBeVisible({
    timeout: 30_000,
  });
  await expect(fileOf(studio)).toContainText("name: Sabeline Oru");
  await inspect(studio, "export-card");

  await radio(studio, "Sheet as a picture").check();
  await expect(fileOf(studio).getByRole("img", { name: /sheet.png/ })).toBeVisible({ timeout: 30_000 });
  await expect(fileOf(studio)).not.toContainText("Inside the picture");
  await studio.screenshot("export-sheet");

  await radio(studio, "Sheet as Markdown").check();
  await expect(fileOf(studio)).toContainText("# Sabeline Oru");
  const shown = await fileOf(studio).locator("pre").textContent();
  const path = join(studio.scratch, "sheet.md");
  await saveExport(studio, path);
  expect(readFileSync(path, "utf8")).toBe(shown);
});

test("a Thai name is lettered with the system's fonts, and what cannot be lettered is named", async ({
  studio,
}) => {
  test.skip(!existsSync("/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf"), "Needs fonts-noto-core");
  await openNew(studio, { name: "สมชาย", content: "Rows.", identity: { tagline: "नाविक 🌙" } });
  await studio.command("export");
  await expect(dialogOf(studio)).toContainText("no letters for: 🌙", { timeout: 30_000 });
  await expect(fileOf(studio).getByRole("img")).toBeVisible({ timeout: 30_000 });
  await studio.screenshot("export-thai");
});

test("a connected app is linked from the dialog", async ({ studio }) => {
  const { server } = await marinara();
  try {
    await studio.invoke("connections.connect", { app: "marinara", address: server.url });
    const variants = [{ id: "ball", name: "Ball", overrides: [], body: { name: "", content: "" } }];
    const id = await openNew(studio, ASH, { variants });
    const item = (name) => studio.page.getByRole("menuitem", { name });
    async function openChoices() {
      await studio.command("export");
      await chooseDestination(studio, "An app");
      await answer(studio, "Link to an app");
      await item("Marinara").click();
    }
    await studio.setSize(900, 600);
    await openChoices();
    await item("Ball").click();
    await expect(studio.page.getByText("Linked the variant “Ball” to Marinara.")).toBeVisible();
    expect(await studio.invoke("links.list", { id })).toMatchObject([{ variant: { name: "Ball" } }]);
    await openChoices();
    await expect(item("Ball")).toBeDisabled();
    await expect(item("Base")).toBeEnabled();
    await studio.screenshot("export-linked");
    await studio.page.keyboard.press("ArrowRight");
    await expect(item("Base")).toBeFocused();
    await studio.page.keyboard.press("Escape");
    await expect(dialogOf(studio).getByRole("button", { name: "Link to an app" })).toBeFocused();
  } finally {
    server.close();
  }
});

test("the footer warns of text that the app will not send", async ({ studio }) => {
  await openNew(studio, { name: "Wren", content: "Rows.", sections: { history: "Born at sea." } });
  await studio.setSize(900, 600);
  await studio.command("export");
  await chooseDestination(studio, "An app");
  await radio(studio, "RoleCall").check();
  await answer(studio, "1 thing will not be used");
  await expect(dialogOf(studio).getByText("RoleCall will not send it")).toBeInViewport();
  await studio.screenshot("export-unused");
});

test("several personas are linked from the dialog, which then says so", async ({ studio }) => {
  const { server } = await marinara();
  try {
    await studio.invoke("connections.connect", { app: "marinara", address: server.url });
    const ids = [await openNew(studio, ASH), await openNew(studio, { name: "Pip", content: "Hums." })];
    const choice = studio.page.getByRole("menuitem", { name: "Marinara" });
    async function openChoices() {
      await studio.command("export");
      await expect(dialogOf(studio)).toContainText("Export 2 personas");
      await answer(studio, "Link to an app");
    }
    const shelf = new Shelf(studio);
    await shelf.row("Ash").click({ modifiers: ["ControlOrMeta"] });
    await openChoices();
    await choice.click();
    await expect(studio.page.getByText("Linked 2 personas to Marinara.")).toBeVisible();
    for (const id of ids) expect(await studio.invoke("links.list", { id })).toHaveLength(1);
    for (const name of ["Ash", "Pip"]) await expect(shelf.row(name).getByTitle(/Marinara/)).toBeVisible();
    await studio.setTheme("dark");
    await studio.setSize(900, 600);
    await openChoices();
    await expect(choice).toBeDisabled();
    await studio.screenshot("export-linked-several");
  } finally {
    server.close();
  }
});
