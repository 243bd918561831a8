import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mapValues } from "es-toolkit";
import { box, openNew, savedDraft, WREN, writeFor } from "./support/editor.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, dialogOf, planExport } from "./support/transfer.ts";

// It has no slash, so that it can be a file's name too.
const MARKUP = "<img data-markup src=x>";

test("markup in any field or file name stays text, on every screen that shows it", async ({ studio }) => {
  const { page } = studio;
  await page.evaluate(() => {
    window.parsed = 0;
    new MutationObserver(() => {
      window.parsed += document.querySelectorAll("[data-markup]").length;
    }).observe(document, { childList: true, subtree: true });
  });
  const marked = (fields) => mapValues(fields, () => MARKUP);
  const body = {
    ...WREN,
    name: MARKUP,
    brief: MARKUP,
    content: MARKUP,
    sections: marked(WREN.sections),
    traits: [MARKUP],
    identity: { ...marked(WREN.identity), pronounSet: marked(WREN.identity.pronounSet) },
    presentation: { colors: [{ hex: "#8e7618", label: MARKUP, name: MARKUP }], imageUrl: MARKUP },
    knowledgeRefs: [MARKUP],
    chatInjection: { position: MARKUP, wrapper: MARKUP },
    attribution: marked(WREN.attribution),
  };
  const id = await openNew(studio, body, { tags: [MARKUP], folder: MARKUP });
  await expect(box(studio, "Quirks")).toHaveText(MARKUP);
  await studio.invoke("history.keep", { id });
  await box(studio, "Quirks").fill(`Now ${MARKUP}`);
  await savedDraft(studio, id);
  for (const app of ["RoleCall", "SillyTavern", "Lumiverse", "Marinara"]) {
    await writeFor(studio, app);
    await expect(page.getByRole("region", { name: "What the model sees" })).toContainText("img data-markup");
  }
  for (const command of ["palette", "history", "compare"] as const) {
    await studio.command(command);
    await expect(dialogOf(studio)).toContainText("img data-markup");
    await page.keyboard.press("Escape");
    await expect(dialogOf(studio)).toBeHidden();
  }
  await expect(await planExport(studio, "Marinara persona")).toContainText("Stays behind");
  await expect(dialogOf(studio).getByRole("heading", { name: `Export ${MARKUP}` })).toBeVisible();
  await answer(studio, "Cancel");

  // Windows has no such file names.
  if (process.platform !== "win32") {
    const folder = join(studio.scratch, MARKUP);
    mkdirSync(folder);
    copyFileSync(sample("awkward/plain-picture.png"), join(folder, `${MARKUP}.png`));
    writeFileSync(join(folder, `${MARKUP}.jpg`), MARKUP);
    await studio.command("show-board");
    await studio.answerOpenDialog(folder);
    await page.getByRole("button", { name: "Choose a folder…" }).click();
    await expect(page.getByRole("img", { name: `${MARKUP}.png` })).toBeVisible();
    await expect(page.getByText(`${MARKUP}.jpg`).first()).toBeVisible();

    const broken = join(studio.scratch, `${MARKUP}.json`);
    writeFileSync(broken, `{${MARKUP}`);
    await studio.answerOpenDialog(broken);
    await studio.command("import");
    await expect(page.getByText(`${MARKUP}.json`).first()).toBeVisible();
  }

  expect(await page.evaluate(() => window.parsed)).toBe(0);
  // The watch does notice markup that is parsed.
  await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), MARKUP);
  expect(await page.evaluate(() => window.parsed)).toBeGreaterThan(0);
});
