import { fillLibrary } from "../electron/library/testing/big-library.ts";
import { box, button, openNew, savedDraft, writeFor } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, test } from "./support/test.ts";

const persona = (name, filing = {}) => ({ body: { name, content: "" }, ...filing });
const trashed = (studio) => studio.invoke("shelf.ids", { scope: { kind: "trash" } });

test("letters typed at once after Ctrl+N or Ctrl+K arrive in the box that opens", async ({ studio }) => {
  const { keyboard } = studio.page;
  await keyboard.press("ControlOrMeta+n");
  await keyboard.type("Zoë Quick");
  await expect(box(studio, "Name")).toHaveValue("Zoë Quick");
  await keyboard.press("ControlOrMeta+k");
  await keyboard.type("settings");
  await expect(studio.page.getByRole("dialog").getByRole("combobox")).toHaveValue("settings");
  await keyboard.press("Escape");
  await expect(box(studio, "Name")).toBeFocused();
  await expect(box(studio, "Name")).toHaveValue("Zoë Quick");
});

test("Delete reaches no persona that the shelf does not list", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const { keyboard } = studio.page;
  await shelf.stock(["Ada", "Bo", "Cy"].map((name) => persona(name, { tags: ["crew"] })));
  await shelf.open("Ada");
  await shelf.search.fill("Box");
  await keyboard.press("Enter");
  await expect(studio.page.getByText("No persona matches.")).toBeVisible();
  await keyboard.press("Backspace");
  await expect(shelf.search).toHaveValue("Bo");
  await shelf.expectRows("Bo");
  await shelf.list.press("Delete");

  await shelf.search.fill("");
  await shelf.button("Tag crew").click();
  await shelf.expectRows("Ada", "Bo", "Cy");
  await shelf.list.press("ControlOrMeta+a");
  await button(studio, "Remove crew").click();
  await expect(studio.page.getByText("2 selected")).toBeVisible();
  expect(await trashed(studio)).toEqual([]);
});

test("an Enter that outruns the palette's search opens the persona that was typed", async ({ studio }) => {
  const shelf = new Shelf(studio);
  await shelf.stock([persona("Ansel"), persona("Wren")]);
  await shelf.open("Wren");
  await studio.command("palette");
  await expect(shelf.dialog.getByRole("option", { selected: true })).toHaveText("Wren");
  // In one task, so that no answer can come between the two.
  await shelf.dialog.getByRole("combobox").evaluate(async (input) => {
    document.execCommand("insertText", false, "Ansel");
    await Promise.resolve();
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  });
  await expect(box(studio, "Name")).toHaveValue("Ansel");
});

test("the palette never guesses at trashing, and it tags and restores", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const { keyboard } = studio.page;
  const chosen = shelf.dialog.getByRole("option", { selected: true });
  async function ask(text: string, guess: string | RegExp) {
    await keyboard.press("ControlOrMeta+k");
    await keyboard.type(text);
    await expect(chosen).toHaveText(guess);
  }
  const id = await openNew(studio, { name: "Wren" });
  for (const [text, guess] of [
    ["trash", "Trash"],
    ["mo", "Move Selection to a Lorebook…Ctrl+Shift+M"],
    ["move to tr", "Search the shelf for “move to tr”"],
    ["delete", "Search the shelf for “delete”"],
  ]) {
    await ask(text, guess);
    await keyboard.press("Enter");
    await expect(shelf.dialog).toBeHidden();
  }
  await expect(shelf.search).toHaveValue("delete");
  expect(await trashed(studio)).toEqual([]);

  await ask("tag", "Tags…");
  await keyboard.press("Enter");
  await shelf.dialog.getByPlaceholder("Add a tag").pressSequentially("noir,");
  await button(studio, "Done").click();
  await expect(button(studio, "Remove noir")).toBeVisible();

  for (const [text, label] of [
    ["restore wr", "Restore Wren"],
    ["restore", "Restore from Trash"],
  ]) {
    await ask("delete", /^Search/);
    await studio.expectAccessible();
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await expect.poll(() => trashed(studio)).toEqual([id]);
    await shelf.search.fill("");
    if (label === "Restore from Trash") {
      await shelf.button("Trash").click();
      await shelf.open("Wren");
    }
    await ask(text, label);
    await keyboard.press("Enter");
    await expect.poll(() => trashed(studio)).toEqual([]);
    await expect(box(studio, "Name")).toHaveValue("Wren");
  }
});

test("the focus outlives a Restore button and a hint", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const id = await openNew(studio, {
    name: "Hinted",
    content: "{{sub}} waves.",
    identity: { pronouns: "she/her" },
  });
  await writeFor(studio, "RoleCall");
  await button(studio, "Write “she”").press("Enter");
  await expect(box(studio, "Text")).toBeFocused();
  await savedDraft(studio, id);

  await studio.invoke("persona.trash", { ids: [id] });
  await button(studio, "Restore").press("Enter");
  await expect(box(studio, "Text")).toBeFocused();

  await button(studio, "Version history").press("Enter");
  await button(studio, "Restore Text").press("Enter");
  await expect(button(studio, "Restore Text")).toBeHidden();
  await expect(studio.page.locator("[role=dialog]:focus-within")).toBeVisible();
  await expect(shelf.dialog.locator("time")).toHaveCount(2);
  expect(new Set(await shelf.dialog.locator("time").allTextContents()).size).toBe(2);

  await studio.restart();
  await expect(studio.page.getByRole("radio", { name: "RoleCall" })).toBeChecked();
});

test("a tag or folder renamed in another letter case joins the one that exists", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const ids = await shelf.stock(
    ["old", "new", "new"].map((name) => persona("Ada", { tags: [name], folder: name })),
  );
  await studio.invoke("persona.trash", { ids: ids.slice(2) });
  async function rename(kind: string, from: string, to: string) {
    await shelf.button(`${kind} ${from}`).click({ button: "right" });
    await shelf.choose(`Rename ${kind.toLowerCase()}…`);
    await shelf.dialog.getByRole("textbox").fill(to);
    await shelf.button("Rename").click();
    await expect(shelf.dialog).toBeHidden();
  }
  await rename("Tag", "new", "OLD");
  await rename("Folder", "new", "OLD");
  await rename("Tag", "old", "Old");
  expect(await studio.invoke("shelf.filing", { ids })).toMatchObject(
    ids.map(() => ({ tags: ["Old"], folder: "old" })),
  );
});

test("a long shelf has rows in view after a change of layout or of nothing", async ({ studio }) => {
  const shelf = new Shelf(studio);
  await fillLibrary(studio.home, 300);
  await expect(shelf.list.getByRole("option").first()).toHaveAttribute("aria-setsize", "300");
  const middleRow = () =>
    shelf.list.evaluate(async (list) => {
      // The view settles over a few frames, and rows that were there before prove nothing.
      for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
      const { x, y, height } = list.getBoundingClientRect();
      const rowAt = (down) =>
        document.elementFromPoint(x + 40, y + height / 2 + down)?.closest("[role=option]");
      return (rowAt(0) ?? rowAt(5))?.textContent;
    });
  const toggle = () => studio.page.keyboard.press("ControlOrMeta+g");
  for (const act of [toggle, toggle, () => shelf.button("All").click(), toggle, toggle]) {
    await shelf.list.evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    await expect.poll(middleRow).toBeTruthy();
    await act();
    await expect.poll(middleRow).toBeTruthy();
  }
});
