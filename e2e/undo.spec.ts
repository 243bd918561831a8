import { Library } from "../electron/library/library.ts";
import { AS_IMPORTED, box, button, openNew, savedDraft, writeFor } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";

const UNDO = "ControlOrMeta+z";
const REDO = "ControlOrMeta+Shift+z";
const persona = (name, filing = {}) => ({ body: { name, content: "" }, ...filing });

test("text, tags, folders and deletes are undone and redone in one order", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const { keyboard } = studio.page;
  const [id] = await shelf.stock([
    persona("Ada", { tags: ["noir", "sea"], folder: "Ship" }),
    ...["Bo", "Cy", "Di"].map((name) => persona(name)),
  ]);
  const filing = () => studio.invoke("persona.load", { id });
  await shelf.open("Ada");
  await box(studio, "Text").fill("Keep me.");
  await button(studio, "Remove noir").click();
  await shelf.rightClick("Ada", "Move to", "No folder");
  for (const name of ["Bo", "Cy", "Di"]) {
    await shelf.open(name);
    await keyboard.press("Delete");
    const toast = studio.page.getByRole("listitem").filter({ hasText: `Moved ${name} to the trash.` });
    await toast.getByRole("button", { name: "Dismiss" }).click();
  }

  await box(studio, "Quirks").click();
  for (let presses = 0; presses < 3; presses++) await keyboard.press(UNDO);
  await shelf.expectRows("Ada", "Bo", "Cy", "Di");
  await expect(box(studio, "Name")).toHaveValue("Bo");
  await keyboard.press(UNDO);
  await expect(button(studio, "Folder: Ship")).toBeVisible();
  await keyboard.press(UNDO);
  await expect(studio.page.getByText("Undid a change to the tags of Ada.")).toBeVisible();
  expect(await filing()).toMatchObject({ tags: ["noir", "sea"], draft: { body: { content: "Keep me." } } });
  await keyboard.press(UNDO);
  await expect(box(studio, "Text")).not.toContainText("Keep me.");
  await expect(button(studio, "Undo")).toBeDisabled();

  for (let presses = 0; presses < 6; presses++) await keyboard.press(REDO);
  await shelf.expectRows("Ada");
  await expect(box(studio, "Text")).toHaveText("Keep me.");
  expect([(await filing()).tags, (await filing()).folder]).toEqual([["sea"], undefined]);
});

test("undo shows a field that the persona, the tab, the lens or the scrolling hid", async ({ studio }) => {
  const { keyboard } = studio.page;
  const long = "A line.\n".repeat(150);
  await openNew(studio, { name: "Hidden", content: `${long}The end.` }, AS_IMPORTED);
  await box(studio, "Text").press("ControlOrMeta+End");
  await keyboard.type(" Oops.");
  await box(studio, "Height").fill("158 cm");
  await openNew(studio, { name: "Other" });
  await writeFor(studio, "SillyTavern");
  await studio.command("show-board");
  await expect(box(studio, "Name")).toBeHidden();

  await keyboard.press(UNDO);
  await expect(box(studio, "Name")).toHaveValue("Hidden");
  await expect(box(studio, "Height")).toBeInViewport();
  await expect(box(studio, "Height")).toHaveValue("");
  await expect(studio.page.getByRole("radio", { name: "All", exact: true })).toBeChecked();
  await box(studio, "Name").click();
  await keyboard.press(UNDO);
  await expect(box(studio, "Text").getByText("The end.", { exact: true })).toBeInViewport();
});

test("a held key stops at the persona's first edit, and a fresh press takes back New", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const { keyboard } = studio.page;
  await studio.drop([sample("rolecall/twin-card.png")]);
  await expect(box(studio, "Name")).toHaveValue("Tobiah Quill");
  await keyboard.press("ControlOrMeta+n");
  await keyboard.type("Fresh");
  await shelf.expectRows("Fresh", "Tobiah");
  await box(studio, "Age").fill("29");
  await keyboard.down("ControlOrMeta");
  for (let repeats = 0; repeats < 20; repeats++) await keyboard.down("z");
  await keyboard.up("z");
  await keyboard.up("ControlOrMeta");
  await shelf.expectRows("Unnamed persona", "Tobiah");
  await keyboard.press(UNDO);
  await shelf.expectRows("Tobiah");
  await keyboard.press(UNDO);
  await expect(studio.page.getByText("Moved Tobiah Quill to the trash.")).toBeVisible();
});

test("undo in a box where nothing was typed is the window's undo", async ({ studio }) => {
  await openNew(studio, { name: "Boxed" });
  await box(studio, "Age").pressSequentially("29");
  await button(studio, "xe/xem").click();
  await studio.page.getByRole("searchbox").press(UNDO);
  await expect(box(studio, "Pronouns")).toHaveValue("");
  await expect(box(studio, "Age")).toHaveValue("29");
});

test("a change from outside shows, leaves the caret, and outlives undo", async ({ studio }) => {
  const { keyboard } = studio.page;
  const id = await openNew(studio, { name: "Shared", content: "Rows a boat." });
  async function changeOutside(changes) {
    await savedDraft(studio, id);
    const library = await Library.open(studio.home);
    const { draft, revision } = await library.load(id);
    await library.save(id, { ...draft, body: { ...draft.body, ...changes } }, revision);
  }
  await box(studio, "Brief").fill("Mine.");
  await box(studio, "Text").press("ControlOrMeta+End");
  await keyboard.insertText(" Hums");
  await changeOutside({ content: "Sails a boat. Hums", brief: "Theirs." });
  await expect(box(studio, "Text")).toHaveText("Sails a boat. Hums");
  await keyboard.type(".");
  await expect(box(studio, "Text")).toHaveText("Sails a boat. Hums.");

  for (let presses = 0; presses < 3; presses++) await keyboard.press(UNDO);
  await expect(studio.page.getByRole("alert")).toContainText("would wipe a later change");
  expect((await savedDraft(studio, id)).body).toMatchObject({ content: "Sails a boat.", brief: "Theirs." });
});
