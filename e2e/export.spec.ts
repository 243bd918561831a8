import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { textChunks, visibleText } from "../codecs/testing/visible-text.ts";
import { AS_IMPORTED, openByName, openNew, savedDraft, writeFor } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, dialogOf, planExport, saveExport, shelfRows } from "./support/transfer.ts";

test("blocks that are on travel and pronoun macros can be spelt out, for an app without its extensions", async ({
  studio,
}) => {
  await studio.drop([sample("lumiverse/lumiverse-personas-2026-07-20.json")]);
  await openByName(studio, "Wren Halloway");
  const plan = await planExport(studio, "SillyTavern backup");
  await expect(plan.getByRole("region", { name: "Stays behind" })).toContainText("Block “Head cold” is off");
  await expect(plan).toContainText("written for the Pronouns extension");

  await plan.getByRole("checkbox", { name: "Spell out pronoun macros" }).check();
  await expect(plan).not.toContainText("written for the Pronouns extension");
  const file = join(studio.scratch, "backup.json");
  await saveExport(studio, file);

  const [{ description }] = Object.values(JSON.parse(readFileSync(file, "utf8")).persona_descriptions);
  const [{ personaMacroResolved }] = JSON.parse(
    readFileSync(sample("lumiverse/expected-preview.json"), "utf8"),
  )["lumiverse-personas-2026-07-20.json"];
  const words = (text) => text.replaceAll("{{user}}", "Wren Halloway").split(/\s+/);
  expect(words(description)).toEqual(expect.arrayContaining(words(personaMacroResolved)));
});

test("prompt text that would stay behind can be added to the text", async ({ studio }) => {
  const source = sample("marinara/Juniper Vale.marinara.json");
  await studio.drop([source]);
  await openByName(studio, "Juniper Vale");
  const plan = await planExport(studio, "SillyTavern backup");
  await expect(plan.getByRole("region", { name: "Stays behind" })).toContainText("RPG stats");
  await studio.setSize(900, 600);
  await dialogOf(studio)
    .getByRole("button", { name: /^\d+ things will stay behind$/ })
    .click();
  await expect(plan.getByText("RPG stats").last()).toBeInViewport();
  await plan.getByRole("checkbox", { name: "Add the prompt text" }).check();
  await expect(plan).toContainText("added to the text");
  const file = join(studio.scratch, "backup.json");
  await saveExport(studio, file);

  const [{ description }] = Object.values(JSON.parse(readFileSync(file, "utf8")).persona_descriptions);
  const { rpgStats } = JSON.parse(JSON.parse(readFileSync(source, "utf8")).data.personaStats);
  for (const { name, value } of rpgStats.attributes) expect(description).toContain(`${name}: ${value}`);
});

test("a selection leaves as one bundle; one persona is copied as text and dragged out as a PNG", async ({
  studio,
}) => {
  await studio.drop([sample("sillytavern/data/default-user")]);
  await openByName(studio, "Wren Halloway");
  await shelfRows(studio)
    .filter({ hasText: "Tobias Fenn" })
    .click({ modifiers: ["ControlOrMeta"] });
  await planExport(studio, "SillyTavern bundle");
  await expect(dialogOf(studio)).toContainText("Export 2 personas");
  const bundle = join(studio.scratch, "bundle.zip");
  await expect(await saveExport(studio, bundle)).toContainText("Restore");
  await answer(studio, "Done");
  const entries = Object.keys(unzipSync(readFileSync(bundle)));
  expect(entries.filter((name) => name.startsWith("User Avatars/"))).toHaveLength(2);
  expect(entries).toContain("worlds/Harbor Notes.json");
  expect(visibleText(readFileSync(bundle))).not.toContain("Captain Juniper");

  await openByName(studio, "Tobias Fenn");
  await studio.command("copy-text");
  const backup = JSON.parse(readFileSync(sample("sillytavern/personas_20261225.json"), "utf8"));
  const { description } = backup.persona_descriptions["1798218387668-TobiasFenn.png"];
  await expect.poll(() => studio.inMain(({ clipboard }) => clipboard.readText())).toBe(description);

  // The system's own drag loop is out of Playwright's reach, so the test takes the file at its door.
  await studio.inMain(({ BrowserWindow }) => {
    BrowserWindow.getAllWindows()[0].webContents.startDrag = ({ file, icon }) => {
      globalThis.dragged = { file, hasIcon: !icon.isEmpty() };
    };
  });
  await shelfRows(studio).filter({ hasText: "Tobias Fenn" }).dispatchEvent("dragstart");
  await expect.poll(() => studio.inMain(() => globalThis.dragged?.hasIcon)).toBe(true);
  const [chara] = textChunks(readFileSync(await studio.inMain(() => globalThis.dragged.file)));
  expect(JSON.parse(chara.text).data).toMatchObject({ name: "Tobias Fenn", description });
});

test("the preview claims nothing under All, and follows a change of tags", async ({ studio }) => {
  const id = await openNew(studio, { name: "Aged", content: "Rows.", identity: { age: "30" } }, AS_IMPORTED);
  const pane = studio.page.getByRole("region", { name: "What the model sees" });
  await expect(pane).toContainText("Age is not part of this text.");
  await expect(pane).not.toContainText("Nothing stays behind");
  await writeFor(studio, "RoleCall");
  await expect(pane).toContainText("Nothing stays behind");
  await studio.invoke("persona.organise", { ids: [id], changes: { tags: ["sea"] } });
  await expect(pane).toContainText("Tags have no place in this file.");
});

test("a batch names everyone and everything, and a damaged portrait stops nobody", async ({ studio }) => {
  await studio.drop([sample("sillytavern/data/default-user")]);
  await openByName(studio, "Wren Halloway");
  await studio.drop([sample("marinara/Juniper Vale.marinara.json")]);
  await expect(shelfRows(studio)).toHaveCount(9);
  await openByName(studio, "Wren Halloway");
  const [id] = await studio.invoke("shelf.ids", { search: "Wren Halloway" });
  truncateSync(join(studio.home, "blobs", (await savedDraft(studio, id)).body.media.portrait.ref), 120);
  await shelfRows(studio).first().click();
  await shelfRows(studio)
    .last()
    .click({ modifiers: ["Shift"] });

  const plan = await planExport(studio, "Lumiverse JSON");
  await expect(plan).toContainText("Export the Lumiverse archive instead.");
  await expect(plan).not.toContainText(/and \d+ more/);
  const many = plan.getByRole("group").first();
  await many.getByText(/\d personas/).press("Enter");
  await expect(many).toContainText("Tobias Fenn");
  await studio.expectAccessible();

  await dialogOf(studio).getByRole("radio", { name: "Lumiverse archive" }).check();
  await saveExport(studio, join(studio.scratch, "all.lvbak"));
  await expect(dialogOf(studio)).toContainText("Wren Halloway: Portrait is left out.");
});
