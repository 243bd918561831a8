import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import {
  AS_IMPORTED,
  box,
  button,
  editorOf,
  openNew,
  shareStudio,
  WREN,
  writeFor,
} from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";
import { sample } from "./support/test.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const pane = () => studio.page.getByRole("region", { name: "What the model sees" });
const choose = (name: string, within = pane()) => within.getByRole("radio", { name, exact: true }).click();
/** To the letter: `toHaveText` would overlook spacing. */
const expectPrompt = (text: string, within = pane()) =>
  expect.poll(() => within.locator("[data-prompt]").textContent()).toBe(text);

/** Imports a sample of one persona, and returns what its app is known to send. */
async function openSample(folder: string, file: string) {
  const [expected] = JSON.parse(readFileSync(sample(`${folder}/expected-preview.json`), "utf8"))[file];
  await studio.drop([sample(`${folder}/${file}`)]);
  await expect(box(studio, "Name")).toHaveValue(expected.name);
  if (await studio.page.getByRole("dialog").isVisible()) await button(studio, "Done").click();
  return expected;
}

test("RoleCall's XML", async () => {
  const { xml } = await openSample("rolecall", "hoplight-native.json");
  await writeFor(studio, "RoleCall");
  await choose("Raw");
  await expectPrompt(xml);
});

test("Lumiverse's pronoun macros, raw and expanded", async () => {
  const expected = await openSample("lumiverse", "lumiverse-personas-2026-08-02.json");
  await writeFor(studio, "Lumiverse");
  await choose("Raw");
  await expectPrompt(expected.personaMacroRaw);
  await choose("Expanded");
  await expectPrompt(expected.personaMacroResolved);
});

test("Marinara's three wraps, and a read-only view of what is kept for it", async () => {
  const { xml, markdown, none } = await openSample("marinara", "Juniper Vale.marinara.json");
  await writeFor(studio, "Marinara");
  await expectPrompt(xml);
  await choose("Markdown");
  await expectPrompt(markdown);
  await choose("No wrap");
  await expectPrompt(none);

  await button(studio, "View what is kept").click();
  const kept = studio.page.getByRole("dialog", { name: "Kept for Marinara" });
  await expect(kept).toContainText("STR: 9, DEX: 14, WIS: 16");
  // The scenario is a block, which is edited like any other.
  await expect(kept).not.toContainText("docked for the harvest fair");
  await expect(kept.getByRole("textbox")).toHaveCount(0);
  await studio.expectAccessible();
  await studio.page.keyboard.press("Escape");
});

test("SillyTavern's five positions, with depth and role", async () => {
  await openNew(studio, { name: "Placed", content: "Rows." });
  await writeFor(studio, "SillyTavern");
  const rows = pane().getByRole("list", { name: "Outline of the prompt" }).getByRole("listitem");
  const place = (stop: string) => choose(stop, editorOf(studio));
  await expect(rows.nth(1)).toContainText("Rows.");
  await place("Note top");
  await expect(pane()).toContainText("Rows.[Author's note]");
  await place("Note bottom");
  await expect(pane()).toContainText("[Author's note]Rows.");
  await place("In chat");
  await editorOf(studio).getByRole("spinbutton", { name: "Depth" }).fill("1");
  await editorOf(studio).getByRole("combobox", { name: "Role" }).selectOption("Assistant");
  await expect(rows.nth(-2)).toContainText("at depth 1assistantRows.");
  await place("None");
  await expect(pane()).not.toContainText("Rows.");
});

test("every lens follows the typing, and never shows the brief", async () => {
  await openNew(studio, { name: "Live", brief: "For my eyes." });
  await writeFor(studio, "Paste box");
  await button(studio, "Add a site").click();
  await studio.page.getByRole("dialog").getByLabel("Name").fill("Harbour Chat");
  await button(studio, "Add").click();
  const pasted = studio.page.getByRole("region", { name: "Text to paste" });
  for (const lens of await studio.page
    .getByRole("radiogroup", { name: "Write for" })
    .getByRole("radio")
    .all()) {
    await lens.click();
    const text = `Written for ${await lens.textContent()}.`;
    await box(studio, "Text").fill(text);
    await expect(pane().locator("[data-prompt]").or(pasted)).toContainText(text);
    await expect(pane().or(pasted)).not.toContainText("For my eyes.");
  }
});

test("two apps side by side, and what stays behind under a long prompt", async () => {
  await openNew(studio, { ...WREN, name: "Compared", content: "{{user}} rows.\n".repeat(90) }, AS_IMPORTED);
  await writeFor(studio, "SillyTavern");
  const heading = pane().getByRole("button", { name: "Stays behind" });
  await expect(heading).toBeInViewport();
  await heading.click();
  await expect(pane().getByRole("list", { name: "Stays behind" })).toBeInViewport();

  await button(studio, "Compare").click();
  const dialog = studio.page.getByRole("dialog", { name: "Compare two apps" });
  const [first, second] = ["First app", "Second app"].map((name) => dialog.getByRole("region", { name }));
  await choose("Raw", dialog);
  await expect(first).toContainText("{{user}} rows.");
  await expect(second).toContainText('<persona name="Compared">');
  await second.getByRole("combobox").selectOption("Marinara");
  await choose("XML", second);
  await choose("Expanded", dialog);
  await expect(second).toContainText("<description> Compared rows.");
  await studio.expectAccessible();
});
