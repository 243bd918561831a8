import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Library } from "../electron/library/library.ts";
import { filesHolding } from "../electron/library/testing/search-files.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";

const BACKUP = sample("sillytavern/personas_20261225.json");

test("history shows a word diff, and restores a section or a version without loss", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const sections = { quirks: "Hums at dawn." };
  await shelf.stock([{ body: { name: "Wren", content: "I keep the old lamp.", sections } }]);
  await shelf.open("Wren");
  await shelf.button("Version history").click();
  await expect(shelf.dialog).toContainText("No earlier versions yet");
  await studio.page.keyboard.press("Escape");

  await shelf.field("Text").fill("I keep the new lamp.");
  await shelf.field("Quirks").fill("Hums at dusk.");
  await shelf.button("Version history").click();
  const quirks = shelf.dialog.getByRole("region", { name: "Quirks" });
  await expect(quirks.locator("del")).toHaveText("dawn");
  await expect(quirks.locator("ins")).toHaveText("dusk");
  await studio.expectAccessible();
  await shelf.button("Restore Quirks").click();
  await expect(shelf.dialog.getByRole("radio")).toHaveCount(2);
  await shelf.button("Restore this version").click();
  await expect(shelf.field("Text")).toHaveText("I keep the old lamp.");
  await expect(shelf.field("Quirks")).toHaveText("Hums at dawn.");

  await studio.command("history");
  await expect(shelf.dialog.getByRole("radio")).toHaveCount(3);
  await expect(shelf.dialog.locator("del").first()).toHaveText("new");
  await expect(quirks).toBeHidden();
  await shelf.dialog.locator("label").nth(1).click();
  await shelf.button("Restore this version").click();
  await expect(shelf.field("Text")).toHaveText("I keep the new lamp.");
  await expect(shelf.field("Quirks")).toHaveText("Hums at dusk.");
});

test("deleting for good leaves the text in no file under the home", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const secrets = [
    "lighthouse at Gannet Point",
    "ink-stained cuffs",
    "a typed confession",
    "a pasted confession",
  ];
  await studio.drop([sample("rolecall/twin-card.png")]);
  await expect(shelf.field("Name")).toHaveValue("Tobiah Quill");
  await shelf.field("Brief").fill("Here is a typed confession.");
  await studio.drop([BACKUP]);
  await expect(shelf.row("Tobias Fenn")).toBeVisible();
  await shelf.search.fill("tobia");
  await shelf.expectRows("Tobiah Quill", "Tobias Fenn");
  await studio.restart();
  await shelf.list.waitFor();
  await studio.page.evaluate(() => {
    const persona_descriptions = { toby: { description: "Here is a pasted confession." } };
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      "text/plain",
      JSON.stringify({ personas: { toby: "Tobia" }, persona_descriptions }),
    );
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(shelf.field("Name")).toHaveValue("Tobia");
  for (const secret of secrets) expect(filesHolding(studio.home, secret), secret).not.toEqual([]);

  await shelf.search.fill("tobia");
  await shelf.expectRows("Tobia", "Tobiah Quill", "Tobias Fenn");
  await shelf.list.press("ControlOrMeta+a");
  await expect(studio.page.getByText("3 selected")).toBeVisible();
  await shelf.list.press("Delete");
  await shelf.expectRows();
  await shelf.search.fill("");
  await shelf.button("Trash").click();
  await shelf.button("Empty trash…").click();
  await expect(shelf.dialog).toContainText("of 3 personas are erased");
  await expect(shelf.dialog).toContainText("Backups still hold the text");
  await studio.screenshot("purge");
  await studio.expectAccessible();
  await shelf.button("Delete for good").click();
  await expect(studio.page.getByText("Deleted 3 personas for good.", { exact: true })).toBeVisible();
  await expect(studio.page.getByText("The trash is empty.")).toBeVisible();
  await expect(studio.page.getByText("Moved 3 personas to the trash.")).toHaveCount(0, { timeout: 1000 });
  await studio.command("undo");
  await expect(studio.page.getByRole("alert")).toContainText("Deleting for good cannot be undone.");

  const traces = () =>
    [...secrets, "Tobiah Quill", "Tobias Fenn"].flatMap((text) => filesHolding(studio.home, text));
  expect(traces()).toEqual([]);
  await studio.quit();
  expect(traces()).toEqual([]);
  const [{ id }] = JSON.parse((await studio.cli("list", "--search", "mail balloon", "--json")).stdout);
  await studio.cli("export", id, "--to", "original", "--out", join(studio.scratch, "out"));
  expect(filesHolding(join(studio.scratch, "out"), "Gullwing Light")).toHaveLength(1);
});

test("a change from the command line shows at once, and overwrites no edit", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const update = (day) => {
    const file = join(studio.scratch, `${day}.json`);
    writeFileSync(file, readFileSync(BACKUP, "utf8").replace("Tuesday", day));
    return studio.cli("import", "--update", file);
  };
  await studio.cli("import", BACKUP);
  await shelf.open("Captain Juniper");
  await update("Friday");
  await expect(shelf.field("Text")).toContainText("every Friday");

  // With the page's timers stopped, autosave waits while the command runs.
  await studio.page.clock.install();
  await studio.page.clock.pauseAt(Date.now() + 60_000);
  await shelf.field("Brief").fill("Typed meanwhile");
  await update("Sunday");
  await expect(shelf.field("Text")).toContainText("every Sunday");
  await expect(shelf.field("Brief")).toHaveValue("Typed meanwhile");

  await shelf.field("Text").fill("The same text, typed meanwhile.");
  await update("Monday");
  await studio.page.clock.resume();
  await expect(studio.page.getByText("also changed elsewhere")).toBeVisible();
  await expect(shelf.field("Brief")).toHaveValue("Typed meanwhile");
  await shelf.button("Open the copy").click();
  await expect(shelf.field("Text")).toContainText("every Monday");
  await expect(shelf.row(/Captain Juniper.*Conflict/)).toHaveAttribute("aria-selected", "true");
  await expect(shelf.row("Captain Juniper")).toHaveCount(2);
});

test("a first-release library is backed up, damaged, restored, and read-only when newer", async ({
  studio,
}) => {
  const shelf = new Shelf(studio);
  const names = [
    "Pip",
    "Tobiah Quill",
    "Tobiah the Younger",
    "Wren Halloway",
    "Wren Halloway",
    "ليلى さくら",
  ];
  const file = join(studio.scratch, "backup.zip");
  await studio.quit();
  cpSync(sample("../library-format-1"), studio.home, { recursive: true });
  await studio.start();
  await shelf.expectRows(...names);
  await expect(shelf.field("Text")).toHaveText("The last draft, with a café.");

  await studio.answerSaveDialog(file);
  await studio.command("settings");
  await studio.page.getByRole("tab", { name: "Library" }).click();
  await studio.expectAccessible();
  await shelf.button("Back up library…").click();
  await expect(studio.page.getByText("Backed up the library to backup.zip.")).toBeVisible();
  await studio.page.keyboard.press("Escape");

  await shelf.field("Text").fill("Written after the backup.");
  const library = await Library.open(studio.home);
  const [pip, tobiah] = (await library.list()).map(({ id }) => library.records.path("personas", id));
  writeFileSync(pip, '{"body": {"na');
  rmSync(tobiah);
  await shelf.expectRows(...names.slice(2));
  await shelf.button("1 damaged record").click();
  await expect(shelf.dialog).toContainText("It is not valid JSON.");
  await studio.expectAccessible();
  await studio.page.keyboard.press("Escape");

  await studio.answerOpenDialog(sample("marinara/marinara-personas.zip"));
  await studio.command("restore-backup");
  await expect(studio.page.getByRole("alert")).toContainText("it is not a Persona Studio backup");
  await studio.answerOpenDialog(file);
  await studio.command("restore-backup");
  await shelf.expectRows(...names);
  await expect(shelf.button("1 damaged record")).toBeHidden();
  await expect(shelf.field("Text")).toHaveText("The last draft, with a café.");
  expect(filesHolding(join(studio.home, "history"), "Written after the backup.")).toHaveLength(1);
  await studio.command("undo");
  await expect(studio.page.getByText("A restore from a backup cannot be undone.").first()).toBeVisible();
  await expect(shelf.field("Text")).toHaveText("The last draft, with a café.");

  await studio.quit();
  writeFileSync(join(studio.home, "library.json"), '{"format": 99}');
  rmSync(join(studio.home, "recent.json"));
  await studio.start();
  await shelf.expectRows(...names);
  await expect(studio.page.getByText("saved by a newer Persona Studio")).toBeVisible();
  await expect(shelf.button("New")).toBeDisabled();
  await studio.expectAccessible();
  await shelf.open("Tobiah Quill");
  await expect(shelf.field("Name")).toBeDisabled();
  expect(await studio.cli("import", BACKUP)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("read-only"),
  });
});
