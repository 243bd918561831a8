import { expect, test } from "@playwright/test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { box, button, editorOf, openNew, savedDraft, shareStudio, writeFor } from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

test("tokens are counted for each field and in all, by a named tokenizer", async () => {
  const [content, quirks] = ["葦の村の郵便配達人。<|endoftext|>", "Greets every duck."];
  await openNew(studio, { name: "Counted", content, brief: "Not counted at all." });
  await box(studio, "Quirks").fill(quirks);
  const count = (text) => countTokens(text, { disallowedSpecial: new Set() });
  const total = count(`${content}\n\nQuirks: ${quirks}`);
  await expect(editorOf(studio).getByText(/\d tokens/)).toHaveText([
    `${count(content)} tokens`,
    `${count(quirks)} tokens`,
    `${total} tokens in all · o200k_base`,
  ]);
});

test("splitting shows its result first and can be undone, and merging reverses it", async () => {
  const content = "A courier.\n\n## Appearance\nA blue cap.\n\n[Backstory: Born at sea.]";
  const id = await openNew(studio, { name: "Flat", content });
  await button(studio, "Split into sections").click();
  await expect(studio.page.getByRole("region", { name: "After" }).getByRole("definition")).toHaveText([
    "A courier.",
    "A blue cap.",
    "Born at sea.",
  ]);
  await studio.expectAccessible();
  expect((await savedDraft(studio, id)).body.content).toBe(content);
  await button(studio, "Split").click();
  await expect(box(studio, "History")).toHaveText("Born at sea.");

  await button(studio, "Undo").click();
  expect((await savedDraft(studio, id)).body).toEqual({ name: "Flat", content });
  await button(studio, "Redo").click();
  await button(studio, "Merge into the text").click();
  await button(studio, "Merge").click();
  expect((await savedDraft(studio, id)).body).toEqual({
    name: "Flat",
    content: "A courier.\n\nAppearance: A blue cap.\n\nHistory: Born at sea.",
  });
});

test("macros are completed and highlighted for the chosen app, and a hint fixes one that it lacks", async () => {
  await openNew(studio, { name: "Macros", identity: { pronouns: "she/her" } });
  await writeFor(studio, "Lumiverse");
  const text = box(studio, "Text");
  await text.pressSequentially("{{su");
  await expect(editorOf(studio).getByRole("option", { selected: true })).toContainText("{{sub}}");
  await studio.expectAccessible();
  await text.press("Enter");
  await text.pressSequentially(" waves.");
  await expect(text.getByTitle("she, he, they")).toHaveText("{{sub}}");

  await writeFor(studio, "RoleCall");
  await expect(text.getByTitle("Rewritten for this app on export")).toHaveText("{{sub}}");
  const hints = studio.page.getByRole("list", { name: "Hints" }).getByRole("listitem");
  await expect(hints).toContainText("RoleCall has no {{sub}}, so it gets “she”");
  await button(studio, "Write “she”").click();
  await expect(text).toHaveText("She waves.");
  await expect(hints).toHaveCount(0);

  await text.fill("{{sub}} sees {{ref}} {{mood}}.");
  await expect(text.getByTitle("Sent as typed")).toHaveText("{{mood}}");
  await writeFor(studio, "All");
  await button(studio, "she/her").click();
  await box(studio, "Pronouns").fill("he/him");
  await box(studio, "Reflexive").fill("hisself");
  await expect(studio.page.locator("[data-prompt]")).toContainText("He sees hisself");
});

test("a hint mends swapped and repeated text in one click", async () => {
  const line = "Wears a blue cap in all weathers.";
  const id = await openNew(studio, {
    name: "Hinted",
    brief: `{{user}} rows. ${line}`,
    content: "My courier.",
  });
  await button(studio, "Swap them").click();
  await box(studio, "Appearance").fill(line);
  await button(studio, "Remove from Text").click();
  expect((await savedDraft(studio, id)).body).toMatchObject({
    brief: "My courier.",
    content: "{{user}} rows.",
    sections: { appearance: line },
  });
});

test("the line being typed stays in view", async () => {
  await openNew(studio, { name: "Scrolled" });
  await box(studio, "Text").pressSequentially(`${"\n".repeat(40)}Down here.`);
  await expect(box(studio, "Text").getByText("Down here.")).toBeInViewport({ ratio: 0.9 });
});

test("undo and redo run across fields, and leave the search box its own", async () => {
  await openNew(studio, { name: "Undone" });
  const { keyboard } = studio.page;
  await box(studio, "Quirks").fill("Hums.");
  await box(studio, "Age").fill("29");
  await button(studio, "xe/xem").click();
  await expect(box(studio, "Possessive")).toHaveValue("xyr");

  const search = studio.page.getByRole("searchbox");
  await search.pressSequentially("u");
  await keyboard.press("ControlOrMeta+z");
  await expect(search).toHaveValue("");
  await expect(box(studio, "Pronouns")).toHaveValue("xe/xem");

  await box(studio, "Text").click();
  await keyboard.press("ControlOrMeta+z");
  await expect(box(studio, "Pronouns")).toHaveValue("");
  await keyboard.press("ControlOrMeta+z");
  await expect(box(studio, "Age")).toHaveValue("");
  await studio.command("undo");
  await expect(box(studio, "Quirks")).not.toContainText("Hums.");
  await keyboard.press("ControlOrMeta+Shift+z");
  await expect(box(studio, "Quirks")).toHaveText("Hums.");
});

test("a box grows, keeps the line ends it came with, and follows each line's direction", async () => {
  const id = await openNew(studio, { name: "Lines", content: "{{user}} ساعية بريد.\r\nA courier." });
  const text = box(studio, "Text");
  await expect(text.locator("> div").first()).toHaveCSS("direction", "rtl");
  await expect(text.locator("> div").last()).toHaveCSS("direction", "ltr");
  const { height } = await text.boundingBox();
  await text.press("ControlOrMeta+End");
  await text.pressSequentially("\nOne.\nTwo.");
  expect((await text.boundingBox()).height).toBeGreaterThan(height * 1.5);
  expect((await savedDraft(studio, id)).body.content).toBe(
    "{{user}} ساعية بريد.\r\nA courier.\r\nOne.\r\nTwo.",
  );
});

test("a template fills a blank persona, and otherwise starts a new one", async () => {
  await openNew(studio, { name: "Templated" });
  await button(studio, "Use a template").click();
  await expect(studio.page.getByRole("dialog")).toBeVisible();
  await studio.expectAccessible();
  await studio.page.getByRole("button", { name: "Full portrait" }).click();
  await expect(box(studio, "History")).toContainText("Grew up in");
  await expect(box(studio, "Name")).toHaveValue("Templated");

  await studio.command("new-from-template");
  await studio.page.getByRole("button", { name: "Narrator" }).click();
  await expect(box(studio, "Text")).toContainText("is the narrator");
  await expect(box(studio, "Name")).toBeFocused();
});
