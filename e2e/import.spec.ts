import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BATCH } from "../electron/import/batch.ts";
import { editFileAt } from "../electron/sync/testing/scene.ts";
import { ASH, exportAs, inspect } from "./support/copies.ts";
import { box, openByName, openNew } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, dialogOf, shelfRows } from "./support/transfer.ts";

test("collections arrive with portraits and books, and a bad file stops nothing", async ({ studio }) => {
  await studio.drop([
    sample("awkward/cut-off.json"),
    sample("sillytavern/default-user-20261225-171500.zip"),
    sample("lumiverse/lumiverse-wren-2026-07-20-101500.lvbak"),
    sample("marinara/marinara-profile.zip"),
  ]);
  const results = studio.page.getByRole("dialog", { name: "Import results" });
  await expect(results).toContainText("12 personas added, 2 lorebooks added, 1 file not imported.");
  await expect(results.getByRole("listitem").first()).toContainText(/cut-off\.json.*ends early/);
  await studio.expectAccessible();
  await answer(studio, "Done");

  await studio.answerOpenDialog(sample("sillytavern/data"));
  await studio.command("import-folder");
  await expect(studio.page.getByText("8 personas are already in your library.")).toBeVisible();
});

test("a character card is shown before and after the swap, and a picture is offered as a portrait", async ({
  studio,
}) => {
  await studio.answerOpenDialog(sample("rolecall/character-not-persona.png"));
  await studio.command("import");
  await expect(dialogOf(studio)).toContainText("Captain Burdock is a character card, not a persona");
  const marks = (title) => dialogOf(studio).locator("section", { hasText: title }).locator("mark");
  await expect(marks("As a character").first()).toHaveText("{{user}}");
  await expect(marks("As your persona").first()).toHaveText("{{char}}");
  await expect(dialogOf(studio).getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);
  await studio.expectAccessible();
  expect((await studio.cli("list", "--json")).stdout.trim()).toBe("[]");
  await answer(studio, "Import as a persona");
  await expect(box(studio, "Name")).toHaveValue("Captain Burdock");

  const portrait = shelfRows(studio).locator("img");
  const before = await portrait.getAttribute("src");
  await studio.drop([sample("awkward/jpeg-named-png.png")], shelfRows(studio));
  await answer(studio, "Use for Captain Burdock");
  await expect(portrait).not.toHaveAttribute("src", before);
});

test("a newer copy updates the persona, or is kept beside it", async ({ studio }) => {
  const card = JSON.parse(readFileSync(sample("rolecall/twin-card.json"), "utf8"));
  const dropCopy = async (personality) => {
    const path = join(studio.scratch, `${personality}.json`);
    writeFileSync(path, JSON.stringify({ ...card, data: { ...card.data, personality } }));
    await studio.drop([path]);
  };
  await dropCopy("Shy");
  await expect(box(studio, "Personality")).toHaveText("Shy");

  await dropCopy("Bold");
  await expect(dialogOf(studio).locator("ins")).toContainText("Bold");
  await studio.expectAccessible();
  await answer(studio, "Update");
  await expect(box(studio, "Personality")).toHaveText("Bold");
  await studio.command("history");
  await expect(dialogOf(studio)).toContainText("Shy");
  await studio.page.keyboard.press("Escape");

  await dropCopy("Sly");
  await answer(studio, "Keep both");
  await expect(shelfRows(studio)).toHaveCount(2);
  await expect(box(studio, "Personality")).toHaveText("Sly");
});

test("a lookalike is a question, and a copy that gains a conflict meanwhile is asked about", async ({
  studio,
}) => {
  const text = ASH.sections.history;
  await openNew(studio, { name: "Ash", content: text });
  const [alike, other] = [join(studio.scratch, "Ash.yaml"), join(studio.scratch, "Bo.yaml")];
  writeFileSync(alike, `name: Ash\nuser_bio: ${text.replace("twelve", "nine")}\n`);
  writeFileSync(other, "name: Bo\nuser_bio: A baker.\n");
  await studio.drop([other, alike], shelfRows(studio));
  await expect(dialogOf(studio).getByRole("listitem").first()).toContainText(
    "Looks like your Ash. Is it the same persona?",
  );
  await inspect(studio, "import-likeness");
  await answer(studio, "Compare…");
  await answer(studio, "Not now");
  await expect(dialogOf(studio).getByRole("button", { name: "Compare…" })).toBeFocused();
  await answer(studio, "Yes, update…");
  await dialogOf(studio).getByRole("radio", { name: "Theirs" }).check();
  await answer(studio, "Update");
  await answer(studio, "Done");
  await expect(box(studio, "Text")).toContainText("at nine");

  const files = [
    await exportAs(studio, "SillyTavern backup", "personas.json"),
    await exportAs(studio, "Marinara persona", "Ash.marinara.json"),
  ];
  editFileAt(files[0], "coal", "grain");
  editFileAt(files[1], "coal", "salt");
  await studio.drop(files, shelfRows(studio).first());
  await answer(studio, "Update all");
  await expect(dialogOf(studio)).toContainText("1 updated, 1 waiting for your choice.");
  await answer(studio, "Update…");
  await expect(dialogOf(studio).locator("mark")).toHaveText(["grain", "salt"]);
});

test("pasted text becomes a persona, and an imported lorebook can be read", async ({ studio }) => {
  const text = "Name: Ilse Brandt\r\nKeeps <b>bees</b>.";
  await studio.inMain(({ clipboard }, text) => clipboard.writeText(text), text);
  await studio.page.keyboard.press("ControlOrMeta+v");
  await expect(box(studio, "Name")).toHaveValue("Ilse Brandt");
  await expect(box(studio, "Text")).toContainText("Keeps <b>bees</b>.");

  await studio.drop([sample("sillytavern/data/default-user")], shelfRows(studio));
  await openByName(studio, "Wren Halloway");
  await studio.command("show-lore");
  await studio.page.getByRole("button", { name: "Open Harbor Notes" }).click();
  const book = JSON.parse(
    readFileSync(sample("sillytavern/data/default-user/worlds/Harbor Notes.json"), "utf8"),
  );
  await expect(studio.page.getByRole("list", { name: "Entries" })).toContainText(
    Object.values(book.entries)[0].content,
  );
});

test("a long import shows progress, and cancelling keeps what was read and what was waiting", async ({
  studio,
}) => {
  const folder = join(studio.scratch, "many");
  mkdirSync(folder);
  for (let index = 0; index < BATCH.files * 2; index++)
    writeFileSync(join(folder, `${index}.yaml`), `name: Guest ${index}\nuser_bio: Number ${index}.\n`);
  await studio.drop([sample("rolecall/character-not-persona.png")]);
  await expect(dialogOf(studio)).toContainText("is a character card");
  // As on a disk that has stopped answering: the thread that reads files is never told to go on after its first batch.
  await studio.inMain(() => {
    process.getBuiltinModule("node:worker_threads").Worker.prototype.postMessage = () => {};
  });
  await studio.drop([folder]);
  await expect(dialogOf(studio).getByRole("status")).toContainText("so far");
  await answer(studio, "Cancel");
  await expect(dialogOf(studio)).toContainText(/Cancelled\. \d+ personas? added, 1 waiting/);

  const reported = Number(/(\d+) personas? added/.exec(await dialogOf(studio).innerText())[1]);
  expect(reported).toBeLessThanOrEqual(BATCH.files);
  expect(JSON.parse((await studio.cli("list", "--json")).stdout)).toHaveLength(reported);
});

test("texts are shown before they are added", async ({ studio }) => {
  await studio.drop([sample("../more-samples/sheet.yaml")]);
  await expect(dialogOf(studio)).toContainText(/Add Tobin Ash as a persona\?.*short and black/s);
  await studio.expectAccessible();
  await answer(studio, "Not now");

  await studio.drop([sample("../more-samples/texts.zip")]);
  await expect(dialogOf(studio)).toContainText("2 waiting for your choice");
  expect((await studio.cli("list", "--json")).stdout.trim()).toBe("[]");
  await answer(studio, "Add all as personas");
  await answer(studio, "Done");
  await expect(shelfRows(studio)).toHaveCount(2);
  await expect(shelfRows(studio).filter({ hasText: "Wren Halloway" }).locator("img")).toBeVisible();
});

test("a double click on New persona makes one", async ({ studio }) => {
  await openNew(studio, { name: "Ash" });
  await studio.page.getByRole("button", { name: "New", exact: true }).dblclick();
  await expect(box(studio, "Name")).toHaveValue("");
  await box(studio, "Name").fill("Bea");
  await expect(shelfRows(studio)).toHaveText([/Ash|Bea/, /Ash|Bea/]);
});
