import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { assetPath } from "../electron/resources.ts";
import { sampleInstall } from "../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { box, button, openNew, savedDraft, shareStudio, writeFor } from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";
import { sample } from "./support/test.ts";
import { answer, dialogOf, saveExport, shelfRows } from "./support/transfer.ts";
import { addVariant, blockSwitch, fromMenu, sentText, variantTab, variantTabs } from "./support/variants.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const variant = (name: string, content: string) => ({
  id: name,
  name,
  overrides: ["content"],
  body: { name: "", content },
});
const LIMP = { id: "limp", label: "Limp", text: "She limps.", enabled: false };

test("a variant holds what is changed in it, follows the base in the rest, and can be reset", async () => {
  const id = await openNew(studio, { name: "Kestrel", content: "A river pilot.", blocks: [LIMP] });
  await expect(variantTabs(studio)).toHaveCount(0);
  await addVariant(studio, "Space AU");
  await box(studio, "Text").fill("A star pilot.");
  await blockSwitch(studio, "Limp").check();
  await expect(sentText(studio)).toHaveText("A star pilot. She limps.");
  await expect(button(studio, "2 differences")).toBeVisible();

  await variantTab(studio, "Base").click();
  await expect(sentText(studio)).toHaveText("A river pilot.");
  await box(studio, "Appearance").fill("Grey eyes.");
  await studio.command("next-variant");
  await expect(sentText(studio)).toHaveText("A star pilot. Appearance: Grey eyes. She limps.");
  await expect(button(studio, "Appearance differs from the base")).toHaveCount(0);
  await studio.expectAccessible();

  await button(studio, "Text differs from the base").click();
  await expect(dialogOf(studio).locator("del").first()).toHaveText("river");
  await answer(studio, "Reset Text");
  await expect(box(studio, "Text")).toHaveText("A river pilot.");

  // Each undo shows the variant that it is about.
  await variantTab(studio, "Base").click();
  await studio.command("undo");
  await expect(variantTab(studio, "Space AU")).toBeChecked();
  await expect(box(studio, "Text")).toHaveText("A star pilot.");
  await studio.command("undo");
  await expect(variantTab(studio, "Base")).toBeChecked();
  await expect(sentText(studio)).toHaveText("A river pilot.");

  await variantTab(studio, "Space AU").click();
  await studio.restart();
  await expect(variantTab(studio, "Space AU")).toBeChecked();
  await expect(sentText(studio)).toHaveText("A star pilot. She limps.");
  expect((await savedDraft(studio, id)).body).toEqual({
    name: "Kestrel",
    content: "A river pilot.",
    blocks: [LIMP],
  });
});

test("variants are renamed, duplicated, moved and deleted, and come back by undo and from history", async () => {
  await openNew(studio, { name: "Linnet", content: "Plain." }, { variants: [variant("Short", "Brief.")] });
  await variantTab(studio, "Short").click();
  await fromMenu(studio, "Variant actions", "Duplicate");
  await fromMenu(studio, "Variant actions", "Rename…");
  await dialogOf(studio).getByRole("textbox").fill("short");
  await expect(dialogOf(studio)).toContainText("There is a variant “Short” already.");
  await dialogOf(studio).getByRole("textbox").fill("Terse");
  await answer(studio, "Rename");
  await fromMenu(studio, "Variant actions", "Reorder variants…");
  await button(studio, "Move Terse").press("ArrowUp");
  await answer(studio, "Done");
  await expect(variantTabs(studio)).toHaveText(["Base", "Terse", "Short"]);
  await variantTab(studio, "Terse").press("End");
  await expect(variantTab(studio, "Short")).toBeChecked();
  await studio.page.keyboard.press("Home");
  await expect(variantTab(studio, "Base")).toBeChecked();
  await variantTab(studio, "Terse").click();

  await fromMenu(studio, "Variant actions", "Delete");
  await expect(box(studio, "Text")).toHaveText("Plain.");
  await studio.page.locator("[data-toasts]").getByRole("button", { name: "Undo" }).click();
  await expect(variantTab(studio, "Terse")).toBeChecked();

  await variantTab(studio, "Short").click();
  await fromMenu(studio, "Variant actions", "Delete");
  await studio.command("history");
  await dialogOf(studio).getByRole("radio").last().check({ force: true });
  await answer(studio, "Restore Variant “Short”");
  await expect(dialogOf(studio).getByRole("region", { name: "Variant “Short”" })).toHaveCount(0);
  await studio.page.keyboard.press("Escape");
  await expect(variantTabs(studio)).toHaveText(["Base", "Short", "Terse"]);
});

test("a change from outside shows in the variant, and one that removes it leads back to the base", async () => {
  const id = await openNew(
    studio,
    { name: "Merle", content: "Plain." },
    { variants: [variant("Short", "Brief.")] },
  );
  await variantTab(studio, "Short").click();
  await studio.cli("set", id, "content=Briefer.", "--variant", "Short");
  await expect(box(studio, "Text")).toHaveText("Briefer.");

  const { draft, revision } = await studio.invoke("persona.load", { id });
  await studio.invoke("persona.save", { id, revision, draft: { body: draft.body } });
  await expect(studio.page.getByText("The variant “Short” was removed, so this is the base")).toBeVisible();
  await expect(box(studio, "Text")).toHaveText("Plain.");
});

test("copy, export and send take the variant on show, and our own card takes all", async () => {
  await openNew(
    studio,
    { name: "Nell", content: "Plain." },
    { variants: [variant("Short", "Brief."), variant("Long", "Endless.")] },
  );
  await variantTab(studio, "Base").press("ControlOrMeta+j");
  await expect(variantTab(studio, "Short")).toBeFocused();
  await studio.command("copy-text");
  await expect.poll(() => studio.inMain(({ clipboard }) => clipboard.readText())).toBe("Brief.");
  const choice = dialogOf(studio).getByRole("combobox", { name: "Variant" });
  await studio.command("export");
  await expect(choice.locator(":checked")).toHaveText("The base and every variant");
  await choice.selectOption("The base");
  await expect(dialogOf(studio).getByRole("region", { name: "Stays behind" })).toContainText(
    "Short and Long",
  );
  await answer(studio, "Cancel");

  await writeFor(studio, "LettuceAI");
  await studio.command("export");
  await expect(choice.locator(":checked")).toHaveText("Short");
  const path = join(studio.scratch, "nell.uec");
  await saveExport(studio, path);
  await answer(studio, "Done");
  expect(readFileSync(path, "utf8")).toContain("Brief.");
  expect(readFileSync(path, "utf8")).not.toContain("Plain.");

  const install = await sampleInstall(join(studio.scratch, "SillyTavern"));
  await studio.command("send-to-sillytavern");
  await studio.answerOpenDialog(install.root);
  await answer(studio, "Choose its folder…");
  await expect(choice.locator(":checked")).toHaveText("Short");
  await choice.selectOption("The base and every variant");
  await answer(studio, "Send 3 personas");
  await answer(studio, "Done");
  const { personas, persona_descriptions: described } = install.settings().power_user;
  const sent = Object.keys(personas).filter((key) => personas[key] === "Nell");
  expect(sent.map((key) => [described[key].title, described[key].description])).toEqual([
    [undefined, "Plain."],
    ["Short", "Brief."],
    ["Long", "Endless."],
  ]);

  await studio.command("export");
  await choice.selectOption("Long");
  await answer(studio, "Send to SillyTavern…");
  await expect(dialogOf(studio).getByRole("heading", { name: /^Send/ })).toBeVisible();
  await expect(choice.locator(":checked")).toHaveText("Long");
  await studio.page.keyboard.press("Escape");
});

test("a variant picks one of several portraits, each with its label and crop", async () => {
  const id = await openNew(studio, { name: "Oriole" }, { variants: [variant("Gown", "Dressed.")] });
  await studio.drop([assetPath("samples", "sprig", "portrait.webp")], button(studio, "Add a portrait"));
  await fromMenu(studio, "Change the portrait", "Keep several…");
  await studio.answerOpenDialog(sample("rolecall/twin-card.png"));
  await answer(studio, "Add a picture…");
  await dialogOf(studio).getByLabel("Label of portrait 2").fill("Ball");
  await answer(studio, "Crop Ball");
  await answer(studio, "Apply");
  await answer(studio, "Done");

  await variantTab(studio, "Gown").click();
  await button(studio, "Choose among 2 portraits").click();
  await answer(studio, "Use Ball");
  await studio.expectAccessible();
  await answer(studio, "Done");
  await expect(button(studio, "Portrait differs from the base")).toBeVisible();
  const { body, crop, variants } = await savedDraft(studio, id);
  const [first, ball] = body.media.portraits;
  expect([body.media.portrait.ref, crop]).toEqual([first.ref, undefined]);
  expect(variants[0]).toMatchObject({
    body: { media: { portrait: { ref: ball.ref, label: "Ball" } } },
    crop: { width: ball.crop.width },
  });
});

test("namesakes turn into variants, and one is split off again", async () => {
  const common = { name: "Pipit", sections: { quirks: "Hums." } };
  await openNew(studio, { ...common, content: "Ashore." });
  for (const [content, tagline] of [
    ["Afloat.", "At sea"],
    ["Aloft.", "In the air"],
  ])
    await studio.invoke("persona.create", { draft: { body: { ...common, content, identity: { tagline } } } });
  const rows = shelfRows(studio).filter({ hasText: "Pipit" });
  await expect(rows).toHaveCount(3);
  await studio.command("combine");
  const atSea = dialogOf(studio).getByRole("listitem").filter({ hasText: "At sea" });
  await atSea.getByText("Differs in: Text, Tagline").click();
  await expect(atSea.getByRole("region", { name: "Text" })).toContainText("Afloat");
  await studio.expectAccessible();
  await atSea.getByRole("textbox").fill("In the air");
  await expect(button(studio, "Make 2 variants")).toBeDisabled();
  await atSea.getByRole("textbox").fill("Sailor");
  await answer(studio, "Make 2 variants");
  await expect(rows).toHaveCount(1);

  await variantTab(studio, "Sailor").click();
  await expect(sentText(studio)).toHaveText("Afloat. Quirks: Hums.");
  await fromMenu(studio, "Variant actions", "Split off as a persona…");
  await answer(studio, "Split off");
  await expect(rows).toHaveCount(2);
  await expect(variantTabs(studio)).toHaveCount(0);
  await expect(sentText(studio)).toHaveText("Afloat. Quirks: Hums.");

  await studio.command("undo");
  await expect(rows).toHaveCount(1);
  await expect(variantTab(studio, "Sailor")).toBeVisible();
  await studio.command("undo");
  await expect(rows).toHaveCount(3);
  await expect(variantTabs(studio)).toHaveCount(0);
});
