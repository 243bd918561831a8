import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sampleInstall } from "../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { editFileAt } from "../electron/sync/testing/scene.ts";
import { ASH, exportAs, inspect } from "./support/copies.ts";
import { box, openByName, openNew, savedDraft, writeFor } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, dialogOf, saveExport, shelfRows } from "./support/transfer.ts";

const WREN = "1798218383027-WrenHalloway.png";

const choose = (studio, conflict, side) =>
  dialogOf(studio).getByRole("group", { name: conflict }).getByRole("radio", { name: side, exact: true });

test("a sentence changed in each of three apps comes home to one persona", async ({ studio }) => {
  const id = await openNew(studio, ASH);
  const files = [
    await exportAs(studio, "SillyTavern backup", "personas.json"),
    await exportAs(studio, "Marinara persona", "Ash.marinara.json"),
    await exportAs(studio, "Lumiverse archive", "Ash.lvbak"),
  ];
  editFileAt(files[0], "Her hair is cropped short.", "Her hair is in one long braid.");
  editFileAt(files[1], "She never forgets a debt.", "She hums when she lies.");
  editFileAt(files[2], "She left it at twelve.", "She still owns a share of it.");
  await box(studio, "Quirks").fill("Counts the buoys.");

  await studio.drop(files, shelfRows(studio));
  await expect(dialogOf(studio)).toContainText("3 waiting for your choice");
  await expect(dialogOf(studio).getByRole("button", { name: "Not now" })).toBeVisible();
  await inspect(studio, "import-waiting");
  await answer(studio, "Update all");
  await expect(dialogOf(studio)).toContainText("3 updated.");
  await answer(studio, "Done");

  await expect(shelfRows(studio)).toHaveCount(1);
  await expect(box(studio, "History")).toContainText("a share of it");
  expect((await savedDraft(studio, id)).body).toMatchObject({
    content: ASH.content,
    sections: {
      appearance: "A grey oilskin coat hangs to her knees. Her hair is in one long braid.",
      personality: "She is slow to trust a stranger. She hums when she lies.",
      history: "She was born on a coal barge. She still owns a share of it.",
      quirks: "Counts the buoys.",
    },
  });

  await studio.command("undo");
  await expect(box(studio, "History")).toHaveText(ASH.sections.history);
  await expect(box(studio, "Quirks")).toHaveText("Counts the buoys.");
  await studio.command("undo");
  await expect(box(studio, "Quirks")).not.toContainText("buoys");
  await studio.command("redo");
  await studio.command("redo");
  await expect(box(studio, "History")).toContainText("a share of it");
});

test("conflicts are chosen one by one, and the choices outlast another drop", async ({ studio }) => {
  const { page } = studio;
  const id = await openNew(studio, ASH);
  const file = await exportAs(studio, "SillyTavern backup", "personas.json");
  editFileAt(file, "grey", "green");
  editFileAt(file, "a debt", "a face");
  editFileAt(file, "at twelve.", "at twenty. 彼女は今も海を恐れない。");
  await box(studio, "Appearance").fill(ASH.sections.appearance.replace("grey", "black"));
  await box(studio, "History").fill(ASH.sections.history.replace("twelve", "nine"));
  const before = await savedDraft(studio, id);

  await studio.drop([file], shelfRows(studio));
  const update = dialogOf(studio).getByRole("button", { name: "Update", exact: true });
  await expect(dialogOf(studio).getByRole("status")).toHaveText("2 conflicts left to choose");
  await expect(page.getByRole("region", { name: "Merges without a conflict" }).locator("ins")).toContainText([
    "face",
    "彼女は",
  ]);
  await choose(studio, "Appearance", "Mine").focus();
  await page.keyboard.press("ArrowRight");
  await expect(update).toBeDisabled();
  await inspect(studio, "conflict");

  await studio.drop([sample("sillytavern/personas_20261225.json")], dialogOf(studio));
  await expect(dialogOf(studio)).toContainText("8 personas added, 1 waiting for your choice.");
  expect((await studio.invoke("persona.load", { id })).draft).toEqual(before);
  await dialogOf(studio).getByRole("listitem").first().getByRole("button", { name: "Update…" }).click();
  await choose(studio, "Appearance", "Theirs").focus();
  await expect(choose(studio, "Appearance", "Theirs")).toBeChecked();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await update.click();
  await expect(dialogOf(studio)).toContainText("8 personas added, 1 updated.");
  await inspect(studio, "import-results");
  const { sections } = (await studio.invoke("persona.load", { id })).draft.body;
  expect(sections.appearance).toContain("A green oilskin");
  expect(sections.personality).toContain("forgets a face");
  expect(sections.history).toContain("at nine.");
});

test("every result of a large import can be reached", async ({ studio }) => {
  const folder = join(studio.scratch, "many");
  mkdirSync(folder);
  for (let index = 100; index < 300; index++)
    writeFileSync(join(folder, `${index}.yaml`), `name: Guest ${index}\nuser_bio: Number ${index}.\n`);
  await studio.drop([folder]);
  const list = studio.page.getByRole("region", { name: "Results" });
  await expect(list).toContainText("Guest 100", { timeout: 60_000 });
  expect(await list.getByRole("listitem").count()).toBeLessThan(100);
  await list.press("End");
  await expect(list).toContainText("Guest 299");
});

test("Apps shows which copy is behind, and exports, brings in and unlinks", async ({ studio }) => {
  const { page } = studio;
  await openNew(studio, ASH);
  await studio.command("show-apps");
  await expect(page.getByText("Not in any app yet")).toBeVisible();
  await inspect(studio, "apps-empty");
  const marinara = await exportAs(studio, "Marinara persona", "Ash.marinara.json");
  const backup = await exportAs(studio, "SillyTavern backup", "personas.json");
  const copy = (app) =>
    page.getByRole("list", { name: "Copies" }).getByRole("listitem").filter({ hasText: app });
  await expect(page.getByText("Every copy has your latest changes.")).toBeVisible();

  editFileAt(marinara, "a debt", "a face");
  await copy("Marinara").getByRole("button", { name: "Bring in changes" }).click();
  await answer(studio, "Update");
  await expect(copy("SillyTavern")).toContainText("Behind");
  await expect(copy("Marinara")).toContainText("Up to date");
  await inspect(studio, "apps");

  await copy("SillyTavern").getByRole("button", { name: "Export again…" }).click();
  await expect(dialogOf(studio).getByRole("radio", { name: "SillyTavern backup" })).toBeChecked();
  await saveExport(studio, backup);
  await answer(studio, "Done");
  await expect(copy("SillyTavern")).toContainText("Up to date");

  rmSync(backup);
  await copy("Marinara").getByRole("button", { name: "Unlink…" }).click();
  await answer(studio, "Unlink");
  await expect(copy("Marinara")).toHaveCount(0);
  await expect(copy("SillyTavern")).toContainText("File not found");
  await page.locator("[data-toasts]").getByRole("button", { name: "Undo" }).click();
  await expect(copy("Marinara")).toContainText("Up to date");
});

test("a variant's copy comes back to that variant, and is exported again as it", async ({ studio }) => {
  const { page } = studio;
  const variants = [
    {
      id: "v",
      name: "Space AU",
      overrides: ["content"],
      body: { name: "", content: "She flies the night shuttle." },
    },
  ];
  const id = await openNew(studio, ASH, { variants });
  const file = join(studio.scratch, "Ash.marinara.json");
  await studio.answerSaveDialog(file);
  await studio.invoke("export.save", { ids: [id], target: "marinara", options: { variant: "v" } });
  editFileAt(file, "night shuttle", "ore shuttle");
  await studio.command("show-apps");
  await expect(page.getByRole("list", { name: "Copies" })).toContainText("Space AU");
  await page.getByRole("button", { name: "Bring in changes" }).click();
  await expect(page.getByRole("region", { name: "What changes" })).toContainText(/Variant “Space AU”.*ore/s);
  await answer(studio, "Update");
  await inspect(studio, "apps-variant");

  await page.getByRole("button", { name: "Export again…" }).click();
  rmSync(file);
  await saveExport(studio, file);
  expect(readFileSync(file, "utf8")).toContain("She flies the ore shuttle.");
  expect((await savedDraft(studio, id)).body.content).toBe(ASH.content);
});

test("a send holds a persona until its conflicts have sides, and one persona comes back alone", async ({
  studio,
}) => {
  const { page } = studio;
  const install = await sampleInstall(join(studio.scratch, "SillyTavern"));
  const settings = join(install.user, "settings.json");
  await studio.cli("import", install.root);
  await openByName(studio, "Wren Halloway");
  await writeFor(studio, "All");
  const text = install.settings().power_user.persona_descriptions[WREN].description;
  await box(studio, "Text").fill(text.replace("sea glass", "old keys"));
  await box(studio, "Name").fill("Wren of Gullwing");
  await studio.answerOpenDialog(sample("awkward/jpeg-named-png.png"));
  const portrait = new Shelf(studio).row("Wren").locator("img");
  const oldPortrait = await portrait.getAttribute("src");
  await studio.command("choose-portrait");
  await expect(portrait).not.toHaveAttribute("src", oldPortrait);
  editFileAt(settings, "sea glass", "gull feathers");
  copyFileSync(sample("rolecall/character-not-persona.png"), join(install.user, "User Avatars", WREN));

  await studio.command("show-apps");
  await page.getByRole("button", { name: "Send…" }).click();
  await expect(dialogOf(studio)).toContainText("It is not sent until you choose");
  await expect(dialogOf(studio).getByRole("button", { name: "Send", exact: true })).toBeDisabled();
  await inspect(studio, "send-held");
  await answer(studio, "Choose…");
  await expect(dialogOf(studio)).toContainText("Changes the name");
  for (const side of ["Mine", "SillyTavern's"])
    await expect(dialogOf(studio).getByRole("img", { name: `Portrait: ${side}` })).not.toHaveJSProperty(
      "naturalWidth",
      0,
    );
  await answer(studio, "All mine");
  await inspect(studio, "send-conflict");
  await answer(studio, "Continue");
  await answer(studio, "Send 1 persona");
  await answer(studio, "Done");
  expect(install.settings().power_user.persona_descriptions[WREN].description).toBe(
    text.replace("sea glass", "old keys"),
  );
  await expect(page.getByRole("list", { name: "Copies" })).toContainText("Up to date");

  const later = install.settings();
  later.power_user.personas["stranger.png"] = "A Stranger";
  writeFileSync(settings, JSON.stringify(later));
  await page.getByRole("button", { name: "Bring in changes" }).click();
  await expect(page.getByText("Nothing has changed there.")).toBeVisible();
  expect((await studio.cli("list")).stdout).not.toContain("A Stranger");
});
