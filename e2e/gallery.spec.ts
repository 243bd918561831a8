import { fillLibrary } from "../electron/library/testing/big-library.ts";
import { marinara } from "./support/connections.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";

test("the gallery filters by app, state and filing, and opens a persona", async ({ studio }) => {
  const [shelf, app] = [new Shelf(studio), await marinara()];
  const [ash, bea] = await shelf.stock([
    { body: { name: "Ash", content: "Name: Ash\nAppearance: Tall and grey." }, folder: "Town" },
    { body: { name: "Bea", content: "I bake." } },
  ]);
  await studio.cli("variants", "add", ash, "Space");
  await studio.cli("import", sample("other/risu-basic.png"));
  await studio.cli("connect", "marinara", app.server.url);
  await studio.cli("link", ash, bea, "--to", "marinara");
  await studio.cli("sync");
  await app.remove("Bea");
  await studio.cli("sync");
  await studio.restart();
  await studio.command("gallery");
  const rows = shelf.list.getByRole("option");
  const choose = (name, label) => studio.page.getByRole("combobox", { name }).selectOption({ label });
  await expect(rows).toHaveCount(3);
  await expect(shelf.row("Ash")).toHaveText(/^AshTall and grey\..*1 variant$/);
  await studio.expectAccessible();

  await choose("App", "Marinara");
  await shelf.expectRows("Ash", "Bea");
  await choose("State", "Needs a look");
  await shelf.expectRows("Bea");
  await choose("State", "In step");
  await shelf.expectRows("Ash");
  await studio.page.getByRole("checkbox", { name: "Unfiled" }).check();
  await expect(studio.page.getByText("No persona matches.")).toBeVisible();
  await choose("State", "Any state");
  await shelf.row("Bea").click();
  await expect(shelf.field("Name")).toHaveValue("Bea");
  await expect(rows).toHaveCount(3);
  app.server.close();
});

test("a large gallery is walked by keyboard, and draws only what is in view", async ({ studio }) => {
  await fillLibrary(studio.home, 600);
  await studio.restart();
  const shelf = new Shelf(studio);
  await studio.command("gallery");
  await expect(studio.page.getByRole("heading", { name: "Gallery" })).toBeVisible();
  await expect(shelf.list).toBeFocused();
  await studio.page.keyboard.press("End");
  const selected = shelf.list.getByRole("option", { selected: true });
  await expect(selected).toHaveAttribute("aria-posinset", "600");
  await studio.page.keyboard.press("ArrowLeft");
  await expect(selected).toHaveAttribute("aria-posinset", "599");
  expect(await shelf.list.getByRole("option").count()).toBeLessThan(100);
  await studio.page.keyboard.press("Escape");
  await expect(studio.page.getByRole("heading", { name: "Who will you be today?" })).toBeVisible();
  await expect(selected).toHaveCount(0);
});
