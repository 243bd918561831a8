import { expect, test } from "@playwright/test";
import { box, button, openNew, savedDraft, shareStudio, WREN, writeFor } from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const field = (name: string) => studio.page.getByRole("dialog").getByRole("textbox", { name, exact: true });

async function shots(name: string) {
  await studio.setTheme("dark");
  await studio.screenshot(`${name}-dark`);
  await studio.setTheme("light");
  await studio.setSize(900, 600);
  await studio.screenshot(`${name}-small`);
  await studio.setSize(1280, 800);
}

test("find and replace shows its hits, leaves one out, and is undone in one step", async () => {
  const blocks = [{ id: "coat", label: "Coat", text: "A grey oilskin.", enabled: false }];
  const other = await openNew(studio, { name: "Ash", content: "Grey eyes, like her sister." });
  const id = await openNew(studio, { name: "Kestrel", content: "A pilot with grey eyes.", blocks });
  await box(studio, "Quirks").fill("Drinks Earl Grey.");
  await studio.command("replace");
  await field("Find").fill("grey");
  await field("Replace with").fill("green");
  const dialog = studio.page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toHaveText("3 hits in 1 persona");
  await dialog.getByRole("checkbox", { name: /Earl/ }).uncheck();
  await dialog.getByRole("radio", { name: "Whole library" }).click();
  await expect(dialog.getByRole("status")).toHaveText("4 hits in 2 personas");
  await studio.expectAccessible();
  await shots("replace");
  await button(studio, "Replace 3").click();

  await expect(box(studio, "Text")).toHaveText("A pilot with green eyes.");
  await expect(box(studio, "Quirks")).toHaveText("Drinks Earl Grey.");
  expect((await savedDraft(studio, other)).body.content).toBe("green eyes, like her sister.");
  await studio.command("undo");
  await expect(box(studio, "Text")).toHaveText("A pilot with grey eyes.");
  expect((await savedDraft(studio, other)).body.content).toBe("Grey eyes, like her sister.");
  expect((await savedDraft(studio, id)).body).toMatchObject({
    blocks,
    sections: { quirks: "Drinks Earl Grey." },
  });
  await studio.command("redo");
  await expect(box(studio, "Text")).toHaveText("A pilot with green eyes.");
});

test("a template in the first person has gaps, and one's own is saved, renamed and deleted", async () => {
  await openNew(studio, { name: "Gapped" });
  await button(studio, "Use a template").click();
  await studio.page.getByRole("radio", { name: "I am…" }).click();
  await studio.page.getByRole("button", { name: "Everyday self" }).click();
  await expect(box(studio, "Text").getByTitle("Still to be filled in").first()).toHaveText("[place]");
  await expect(studio.page.getByRole("list", { name: "Hints" })).toContainText("[place] and 5 more gaps");
  await shots("gaps");

  await studio.command("save-template");
  await field("Name").fill("Mine");
  await button(studio, "Save").click();
  await expect(studio.page.getByRole("dialog")).toBeHidden();
  await studio.command("new-from-template");
  await button(studio, "Rename Mine").click();
  await field("Name").fill("Quiet life");
  await button(studio, "Rename").click();
  await expect(button(studio, "Delete Quiet life")).toBeVisible();
  await shots("templates");
  await button(studio, "Delete Quiet life").click();
  await expect(button(studio, "Delete Quiet life")).toBeHidden();
  await button(studio, "Close").click();
});

test("a split shows the details and blocks that it makes", async () => {
  const content = "A courier.\nAge: 29\nHair: red\nSister:\n  Hair: black";
  const id = await openNew(studio, { name: "Sheet", content });
  await button(studio, "Split into sections").click();
  const after = studio.page.getByRole("region", { name: "After" });
  await expect(after.getByRole("term")).toHaveText(["Age", "Text", "Appearance", "Block “Sister”"]);
  await shots("split");
  await button(studio, "Split").click();
  expect(await savedDraft(studio, id)).toMatchObject({
    sendsDetails: true,
    body: { identity: { age: "29" } },
  });
});

test("the paste lens counts against a budget, copies, and shows when the copy is behind", async () => {
  await openNew(studio, WREN);
  await writeFor(studio, "Paste box");
  await button(studio, "Add a site").click();
  await field("Name").fill("Harbour Chat");
  await field("Budget").fill("400");
  await shots("site");
  await button(studio, "Add").click();
  const pane = () => studio.page.getByRole("region", { name: "Text to paste" });
  const state = () => pane().getByRole("status", { name: "Last copy" });
  await expect(pane().getByRole("meter")).toHaveAttribute("aria-valuetext", /over$/);
  await pane().getByRole("radio", { name: "Brackets" }).click();
  await expect(pane()).toContainText("[Quirks: Greets every duck.]");
  await pane().getByRole("switch", { name: "Spell out name and pronouns" }).click();
  await expect(pane()).toContainText("[Wren Halloway carries");
  await button(studio, "Copy").click();
  await expect(state()).toContainText("Up to date");
  expect(await studio.inMain(({ clipboard }) => clipboard.readText())).toMatch(
    /^\[Age: 29\]\n.*\[Wren Halloway carries/s,
  );

  await box(studio, "History").fill("Born afloat.");
  await expect(state()).toContainText("Behind");
  await expect(pane().getByRole("meter")).toHaveAttribute("aria-valuetext", /left$/);
  await studio.expectAccessible();
  await shots("paste");
  await studio.restart();
  await studio.page.getByRole("option", { name: WREN.name }).click();
  await button(studio, "Show what changed since").click();
  await expect(pane().getByRole("insertion").first()).toContainText("Born");
});
