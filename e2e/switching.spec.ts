import { expect, test } from "@playwright/test";
import { box, button, openByName, openNew, savedDraft, shareStudio } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import type { Studio } from "./support/studio.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const press = (keys: string) => studio.page.keyboard.press(`ControlOrMeta+${keys}`);

test("the caret stays in its field across personas, undo carries on, and a half-typed chip is kept", async () => {
  await openNew(studio, { name: "Abe" });
  const id = await openNew(studio, { name: "Aaron" });
  await box(studio, "Quirks").fill("Hums.");
  await press("PageDown");
  await expect(box(studio, "Name")).toHaveValue("Abe");
  await expect(box(studio, "Quirks")).toBeFocused();
  await press("PageUp");
  await expect(box(studio, "Quirks")).toHaveText("Hums.");
  await press("z");
  await expect(box(studio, "Quirks")).not.toContainText("Hums.");

  await box(studio, "Traits").pressSequentially("brave");
  await press("PageDown");
  await expect(box(studio, "Name")).toHaveValue("Abe");
  await expect(button(studio, "Remove brave")).toHaveCount(0);
  await expect.poll(async () => (await savedDraft(studio, id)).body.traits).toEqual(["brave"]);
});

test("what was under way in one persona does not reach the next", async () => {
  await openNew(studio, { name: "Bo Two", content: "Tall.\nKind.\nOld." });
  await openNew(studio, { name: "Bo One", content: "Short.\nKind.\nYoung." });
  await box(studio, "Text").press("ControlOrMeta+a");
  await press("PageDown");
  await expect(box(studio, "Name")).toHaveValue("Bo Two");
  await studio.page.keyboard.type("X");
  await expect(box(studio, "Text")).toHaveText("XTall.Kind.Old.");

  await openByName(studio, "Bo One");
  await button(studio, "Add a portrait").click();
  await studio.page.getByRole("menu").press("ControlOrMeta+z");
  await expect(box(studio, "Name")).toHaveValue("Bo Two");
  await expect(studio.page.getByRole("menu")).toHaveCount(0);

  const shelf = new Shelf(studio);
  await shelf.row("Bo One").hover();
  await studio.page.mouse.down();
  await studio.invoke("persona.create", { draft: { body: { name: "Bo Ahead", content: "First." } } });
  await shelf.row("Bo Ahead").waitFor();
  await studio.page.mouse.up();
  await expect(box(studio, "Name")).toHaveValue("Bo One");
});

test("what is typed straight after New is the new persona's name", async () => {
  const id = await openNew(studio, { name: "Bystander", content: "Mine." });
  await box(studio, "Text").click();
  await press("n");
  await studio.page.keyboard.type("Quick");
  await expect(box(studio, "Name")).toBeFocused();
  await expect(box(studio, "Name")).toHaveValue("Quick");
  expect((await savedDraft(studio, id)).body.content).toBe("Mine.");
});

test("Escape calls off a palette that is still on its way", async () => {
  await openNew(studio, { name: "Wavering" });
  await box(studio, "Text").click();
  // In one task, so that the dialog cannot come between them.
  await studio.page.evaluate(
    (modifier) => {
      for (const keys of [{ key: "k", [modifier]: true }, { key: "Escape" }])
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true }));
    },
    process.platform === "darwin" ? "metaKey" : "ctrlKey",
  );
  await expect(box(studio, "Text")).toBeFocused();
});

test("no shortcut changes the persona behind a dialog", async () => {
  await openNew(studio, { name: "Cy", content: "Quirks: Hums." });
  await button(studio, "Split into sections").click();
  await button(studio, "Split").waitFor();
  for (const keys of ["PageUp", "n", "k"]) await press(keys);
  await button(studio, "Split").click();
  await expect(box(studio, "Quirks")).toHaveText("Hums.");
  await expect(box(studio, "Name")).toHaveValue("Cy");
});

test("a search ends a selection, and the keyboard takes back a delete", async () => {
  const shelf = new Shelf(studio);
  await openNew(studio, { name: "Dara" });
  await openNew(studio, { name: "Doomed" });
  await openByName(studio, "Doomed");
  await press("a");
  const selection = studio.page.getByRole("region", { name: "Selection" });
  await expect(selection).toBeVisible();
  await shelf.search.fill("d");
  await expect(selection).toBeHidden();

  await shelf.list.focus();
  await press("k");
  await shelf.dialog.getByRole("combobox").fill("delete");
  await shelf.dialog.getByRole("option", { name: "Move to Trash" }).click();
  await expect(studio.page.getByText("Moved Doomed to the trash.")).toBeVisible();
  await shelf.list.press("ControlOrMeta+z");
  await expect(studio.page.getByText("Restored Doomed.")).toBeVisible();
  await expect(shelf.row("Doomed")).toBeVisible();
  await shelf.search.fill("");
});

test("an unnamed persona does not stop the arrow keys on the shelf", async () => {
  const shelf = new Shelf(studio);
  await studio.invoke("persona.create", {});
  await openNew(studio, { name: "Walker" });
  await shelf.list.press("Home");
  await expect(box(studio, "Name")).toHaveValue("");
  await expect(shelf.list).toBeFocused();
});

test("a tag that is too long stays in the box, and those pasted with it are added", async () => {
  await openNew(studio, { name: "Tagged" });
  const tags = studio.page.getByRole("combobox", { name: "Tags" });
  await tags.fill(`noir, ${"x".repeat(201)}`);
  await tags.press("Enter");
  await expect(studio.page.getByText("Tags can have at most 200 characters each.")).toBeVisible();
  await expect(button(studio, "Remove noir")).toBeVisible();
  await expect(tags).toHaveValue("x".repeat(201));
});

test("a tag or folder typed in another letter case joins the one that exists", async () => {
  const shelf = new Shelf(studio);
  await shelf.stock([{ body: { name: "Filed", content: "" }, tags: ["Gothic"], folder: "Castle" }]);
  await button(studio, "Tag Gothic").waitFor();
  const id = await openNew(studio, { name: "Joiner" });
  await studio.page.getByRole("combobox", { name: "Tags" }).pressSequentially("gothic,");
  await shelf.rightClick("Joiner", "Move to", "New folder…");
  await shelf.dialog.getByRole("textbox").fill("castle");
  await button(studio, "Move").click();
  await expect
    .poll(() => studio.invoke("persona.load", { id }))
    .toMatchObject({ tags: ["Gothic"], folder: "Castle" });
});

test("history sets an Arabic line from the right, though it starts with a macro", async () => {
  await openNew(studio, { name: "Layla", content: "{{user}} رسامة خرائط" });
  await box(studio, "Text").fill("{{user}} رسامة سفن");
  await button(studio, "Version history").click();
  const dialog = studio.page.getByRole("dialog");
  const left = async (text) => (await dialog.getByText(text, { exact: true }).boundingBox()).x;
  expect(await left("{{user}}")).toBeGreaterThan(await left("سفن"));
});
