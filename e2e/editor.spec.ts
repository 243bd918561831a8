import { expect, test } from "@playwright/test";
import {
  AS_IMPORTED,
  box,
  button,
  editorOf,
  openNew,
  savedDraft,
  shareStudio,
  WREN,
  writeFor,
} from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

test("every field has a control that reaches the library", async () => {
  const id = await openNew(studio, { name: "Blank" });
  const editor = editorOf(studio);
  const typed = {
    Name: WREN.name,
    Tagline: WREN.identity.tagline,
    Brief: WREN.brief,
    Text: WREN.content,
    Appearance: WREN.sections.appearance,
    Body: WREN.sections.body,
    Personality: WREN.sections.personality,
    Quirks: WREN.sections.quirks,
    History: WREN.sections.history,
    Age: "29",
    Height: "158 cm",
    Traits: "loyal, early riser, Loyal",
    "Signature colour": "#2f8f83",
    "Image URL": "reeds/wren.png",
    Wrapper: "About {{user}}:",
    Creator: "Studio",
    Version: "2",
    "Date created": "2026-03-01",
    Source: "notebook",
  };
  for (const [label, text] of Object.entries(typed)) await box(studio, label).fill(text);
  await button(studio, "they/them").click();
  await button(studio, "Add a swatch").click();
  await box(studio, "Code of swatch 1").fill("#8e7618");
  await box(studio, "Use of swatch 1").fill("Eyes");
  await box(studio, "Shade of swatch 1").fill("hazel");
  await editor.getByRole("radio", { name: "Depth" }).click();
  await editor.getByRole("spinbutton", { name: "Depth" }).fill("3");
  await editor.getByRole("radio", { name: "All ages" }).click();
  expect(await savedDraft(studio, id)).toEqual({
    body: { ...WREN, knowledgeRefs: undefined },
    sendsDetails: true,
  });
  await studio.expectAccessible();

  await editor.getByRole("radio", { name: "In chat" }).click();
  await editor.getByRole("combobox", { name: "Role" }).selectOption("User");
  await box(studio, "Possessive").fill("thon's");
  expect((await savedDraft(studio, id)).body).toMatchObject({
    chatInjection: { position: "in_chat", depth: 3, role: "user" },
    identity: { pronounSet: { subjective: "they", possessive: "thon's" } },
  });
});

test("a lens hides, marks and never edits", async () => {
  const body = { ...WREN, name: "Lensed" };
  const id = await openNew(studio, body, AS_IMPORTED);
  const editor = editorOf(studio);
  const stops = editor.getByRole("radiogroup", { name: "Placement" }).getByRole("radio");

  await writeFor(studio, "RoleCall");
  await expect(stops).toHaveText(["World", "Character", "Scene", "Depth"]);
  await expect(editor.getByText("Set them in RoleCall after importing")).toBeVisible();
  await expect(editor.getByText("Folded into the text")).toHaveCount(0);

  await writeFor(studio, "SillyTavern");
  await expect(box(studio, "Height")).toBeHidden();
  await expect(editor.getByText("Folded into the text")).toHaveCount(5);
  await expect(box(studio, "Quirks")).toBeEditable();
  await expect(stops.last()).toHaveText("Depth · will not travel");
  await expect(stops.last()).toBeChecked();
  await expect(stops.last()).toBeDisabled();
  await expect(studio.page.getByRole("list", { name: "Stays behind" })).toContainText("Height");
  await studio.expectAccessible();

  await writeFor(studio, "Marinara");
  await expect(editor.getByText("Folded into the text")).toHaveCount(2);
  await button(studio, "Show all fields").click();
  await expect(box(studio, "Height")).toHaveValue("158 cm");
  expect(await savedDraft(studio, id)).toEqual({ body });
  expect(await studio.invoke("history.list", { id })).toEqual([]);
});

test("sections are reordered by dragging and by the arrow keys", async () => {
  const id = await openNew(studio, { name: "Ordered" });
  await button(studio, "Move History").press("ArrowUp");
  await studio.page.keyboard.press("ArrowUp");
  await button(studio, "Move Body").hover();
  const target = await button(studio, "Move Appearance").boundingBox();
  await studio.page.mouse.down();
  await studio.page.mouse.move(target.x + 10, target.y + 10, { steps: 8 });
  await studio.page.mouse.up();
  await expect
    .poll(async () => (await savedDraft(studio, id)).body.sectionOrder)
    .toEqual(["body", "appearance", "history", "personality", "quirks"]);
});

test("a text that overrides its sections says so, with a switch", async () => {
  const body = { name: "Overridden", content: "Only this.", sections: { quirks: "Hums." } };
  const id = await openNew(studio, body, { textMode: "content-only" });
  const preview = studio.page.getByRole("region", { name: "What the model sees" });
  await expect(editorOf(studio).getByText("Not sent", { exact: true })).toHaveCount(5);
  await expect(preview).toContainText("Only this.");
  await expect(preview).not.toContainText("Hums.");
  await studio.page.getByRole("switch", { name: "Send only the text" }).uncheck();
  await expect(preview).toContainText("Hums.");
  expect(await savedDraft(studio, id)).toEqual({ body, sendsDetails: true });
});

test("the signature colour is the accent, even one too pale to read", async () => {
  await openNew(studio, { ...WREN, name: "Pale", presentation: { signatureColor: "lightyellow" } });
  await studio.setTheme("dark");
  await expect(box(studio, "Tagline")).toHaveCSS("color", "rgb(255, 255, 224)");
  await studio.expectAccessible();
});

test("the theme is chosen in the settings", async () => {
  await studio.command("settings");
  await studio.page.getByRole("radio", { name: "Dark" }).click();
  await expect(studio.page.locator("body")).toHaveCSS("background-color", "rgb(26, 26, 29)");
  await studio.expectAccessible();
});
