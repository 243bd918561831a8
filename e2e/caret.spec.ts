/** Where the keys go when a shortcut changes what is on screen. */
import { expect, test } from "@playwright/test";
import { range } from "es-toolkit";
import { box, openByName, openNew, shareStudio } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import type { Studio } from "./support/studio.ts";
import { variantTab } from "./support/variants.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const press = (keys: string) => studio.page.keyboard.press(`ControlOrMeta+${keys}`);

function typeRightAfter(shortcut, text: string) {
  const modifier = process.platform === "darwin" ? "metaKey" : "ctrlKey";
  return studio.page.evaluate(
    async ([keys, text]) => {
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", keys));
      // Long enough for React to draw, and too short for a file to be read.
      await Promise.resolve();
      // Unlike a key, this command would also reach a box that has lost the focus.
      if (document.activeElement !== document.body) document.execCommand("insertText", false, text);
    },
    [{ ...shortcut, [modifier]: true, bubbles: true }, text],
  );
}

test("the caret follows in one-line fields and later blocks, and half a date stays behind", async () => {
  const blocks = ["Coat", "Gown"].map((label) => ({ id: label, label, text: `${label}.`, enabled: true }));
  await openNew(studio, { name: "Birch", blocks });
  await openNew(studio, { name: "Alder", blocks });
  const next = async (key, name) => {
    await press(key);
    await expect(box(studio, "Name")).toHaveValue(name);
  };
  await box(studio, "Age").click();
  await next("PageDown", "Birch");
  await expect(box(studio, "Age")).toBeFocused();
  await box(studio, "Block text").nth(1).click();
  await next("PageUp", "Alder");
  await expect(box(studio, "Block text").nth(1)).toBeFocused();

  const date = studio.page.getByLabel("Date created", { exact: true });
  const isHalfTyped = () => date.evaluate(({ validity }) => validity.badInput);
  await date.pressSequentially("0314");
  expect(await isHalfTyped()).toBe(true);
  await next("PageDown", "Birch");
  expect(await isHalfTyped()).toBe(false);
});

test("a selection does not follow into a variant", async () => {
  const variants = [{ id: "v", name: "Ball", overrides: [], body: { name: "", content: "" } }];
  await openNew(studio, { name: "Brynja", content: "Tall." }, { variants });
  for (const [field, text] of [
    ["Text", "Tall.X"],
    ["Name", "BrynjaX"],
  ]) {
    await variantTab(studio, "Base").click();
    await box(studio, field).press("ControlOrMeta+a");
    await press("j");
    await expect(variantTab(studio, "Ball")).toBeChecked();
    await studio.page.keyboard.type("X");
    await expect.poll(() => box(studio, field).evaluate((own) => own.value ?? own.textContent)).toBe(text);
  }
});

test("what is typed while a dialog first loads goes to the dialog, and the caret comes back", async () => {
  await openNew(studio, { name: "Cedar", content: "Mine." });
  await box(studio, "Text").click();
  await typeRightAfter({ key: "F", code: "KeyF", shiftKey: true }, "heron");
  await expect(studio.page.getByRole("dialog").getByRole("textbox").first()).toHaveValue("heron");
  await studio.page.keyboard.press("Escape");
  await expect(box(studio, "Text")).toBeFocused();
  await expect(box(studio, "Text")).toHaveText("Mine.");
});

test("what is typed while writing help first loads stays out of the persona", async () => {
  await openNew(studio, { name: "Elder", content: "Mine." });
  await box(studio, "Text").click();
  await typeRightAfter({ key: "i", code: "KeyI" }, "shorter");
  await expect(studio.page.getByRole("tab", { name: "Write" })).toHaveAttribute("aria-selected", "true");
  await expect(box(studio, "Text")).toHaveText("Mine.");
});

test("the tag dialog never shows without its box", async () => {
  await openNew(studio, { name: "Fir" });
  const firstSight = await studio.page.evaluateHandle(() => {
    const sight = {};
    new MutationObserver(() => {
      sight.boxes ??= document.querySelector("[aria-modal]")?.querySelectorAll("input").length;
    }).observe(document.body, { childList: true, subtree: true });
    return sight;
  });
  await studio.command("tag");
  await expect(studio.page.getByRole("dialog").getByPlaceholder("Add a tag")).toBeFocused();
  expect(await firstSight.jsonValue()).toEqual({ boxes: 1 });
  await studio.page.keyboard.press("Escape");
});

test("the open persona's tabs are reached from other pages, and its row shows when a search ends", async () => {
  await openNew(studio, { name: "Damson" });
  for (const page of ["show-lorebooks", "gallery"] as const) {
    await studio.command(page);
    await expect(studio.page.getByRole("tab", { name: "Apps" })).toHaveCount(0);
    await press("5");
    await expect(studio.page.getByRole("tab", { name: "Apps" })).toHaveAttribute("aria-selected", "true");
  }
  await press("1");

  for (const index of range(30))
    await studio.invoke("persona.create", { draft: { body: { name: `Zy ${index + 10}`, content: "" } } });
  await studio.page.getByRole("searchbox").fill("Zy 39");
  await openByName(studio, "Zy 39");
  await studio.page.getByRole("searchbox").clear();
  await expect(new Shelf(studio).row("Zy 38")).toBeInViewport();
});
