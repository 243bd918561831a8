import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { textChunks } from "../codecs/testing/visible-text.ts";
import { box, openByName, writeFor } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, planExport, saveExport, shelfRows } from "./support/transfer.ts";

const QUIRK = "Counts stairs aloud, in Welsh.";

test("a dropped card is edited, exported as a PNG, dropped back, and is all there after a restart", async ({
  studio,
}) => {
  const original = sample("rolecall/twin-card.png");
  await studio.drop([original]);
  await expect(box(studio, "Name")).toHaveValue("Tobiah Quill");
  await box(studio, "Quirks").fill(QUIRK);

  const preview = studio.page.getByRole("region", { name: "What the model sees" });
  await writeFor(studio, "RoleCall");
  await expect(preview).toContainText(`<quirks>${QUIRK}</quirks>`);
  await writeFor(studio, "SillyTavern");
  await expect(preview).toContainText(`Quirks: ${QUIRK}`);

  const card = join(studio.scratch, "Tobiah.png");
  await expect(await planExport(studio, "Persona Studio card")).toContainText(/Arrives as it is.*Quirks/);
  await studio.expectAccessible();
  await saveExport(studio, card);
  await studio.expectAccessible();
  await answer(studio, "Done");
  const chara = textChunks(readFileSync(card)).find(({ keyword }) => keyword === "chara");
  expect(JSON.parse(chara.text).data.extensions.rolecall).toMatchObject({ type: "persona", quirks: QUIRK });
  expect(PNG.sync.read(readFileSync(card)).data).toEqual(PNG.sync.read(readFileSync(original)).data);

  await studio.drop([card]);
  await expect(studio.page.getByText("Tobiah Quill is already in your library.")).toBeVisible();
  const [{ id }] = JSON.parse((await studio.cli("list", "--json")).stdout);
  const before = (await studio.invoke("persona.load", { id })).draft;

  // With the first out of the way, the card has to bring everything itself.
  await studio.command("trash");
  await expect(shelfRows(studio)).toHaveCount(0);
  await studio.drop([card]);
  await expect(shelfRows(studio)).toHaveCount(1);

  await studio.restart();
  await openByName(studio, "Tobiah Quill");
  await expect(box(studio, "Quirks")).toHaveText(QUIRK);
  await expect(shelfRows(studio).locator("img")).toHaveJSProperty("complete", true);
  await expect(shelfRows(studio).locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  const [returned] = JSON.parse((await studio.cli("list", "--json")).stdout);
  expect(returned.id).not.toBe(id);
  const after = (await studio.invoke("persona.load", { id: returned.id })).draft;
  expect({ ...after.body, media: undefined }).toEqual({ ...before.body, media: undefined });
});

test("a SillyTavern backup is dropped, and one of its personas goes to Marinara", async ({ studio }) => {
  await studio.drop([sample("sillytavern/personas_20261225.json")]);
  await expect(shelfRows(studio)).toHaveCount(8);
  const backup = JSON.parse(readFileSync(sample("sillytavern/personas_20261225.json"), "utf8"));
  await expect(box(studio, "Name")).toHaveValue(backup.personas[backup.default_persona]);

  await openByName(studio, "Captain Juniper");
  const plan = await planExport(studio, "Marinara persona");
  await expect(plan.getByRole("region", { name: "Stays behind" })).toContainText("Placement");
  const file = join(studio.scratch, "Juniper.marinara.json");
  await expect(await saveExport(studio, file)).toContainText("Personas panel");

  const key = Object.keys(backup.personas).find((known) => backup.personas[known] === "Captain Juniper");
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
    type: "marinara_persona",
    data: { name: "Captain Juniper", description: backup.persona_descriptions[key].description },
  });
  expect(readFileSync(file, "utf8")).not.toContain("Tobias");
});
