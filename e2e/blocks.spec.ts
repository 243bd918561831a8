import { expect, test } from "@playwright/test";
import {
  box,
  button,
  editorOf,
  openByName,
  openNew,
  savedDraft,
  shareStudio,
  writeFor,
} from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";
import { answer, dialogOf } from "./support/transfer.ts";
import { blockCard, blockSwitch, fromMenu, sentText } from "./support/variants.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const block = (label: string, more = {}) => ({
  id: label,
  label,
  text: `${label} words.`,
  enabled: true,
  ...more,
});
const textOf = (label: string) => blockCard(studio, label).getByRole("textbox", { name: "Block text" });

async function write(adder: string, label: string, text: string): Promise<void> {
  await button(studio, adder).click();
  await studio.page.keyboard.type(`${label}\n${text}`);
}

test("blocks are written, grouped, switched, moved and removed, and last through a restart", async () => {
  const id = await openNew(studio, { name: "Kestrel", content: "A pilot." });
  await expect(editorOf(studio).getByRole("heading", { name: "Blocks" })).toHaveCount(0);
  await write("Add a block", "Coat", "An oilskin coat.");
  await write("Add a block", "Limp", "She limps.");
  await expect(sentText(studio)).toHaveText("A pilot. An oilskin coat. She limps.");
  await expect(blockCard(studio, "Limp")).toContainText(/\d tokens/);

  await fromMenu(studio, "Actions for Coat", "Group", "New group…");
  await studio.page.keyboard.type("Outfits\n");
  await editorOf(studio).getByRole("switch", { name: "One of" }).check();
  await write("Add a block to Outfits", "Gown", "A green gown.");
  await expect(blockSwitch(studio, "Coat")).not.toBeChecked();
  await expect(sentText(studio)).toHaveText("A pilot. A green gown. She limps.");
  await blockSwitch(studio, "Coat").check();
  await expect(blockSwitch(studio, "Gown")).not.toBeChecked();

  await button(studio, "Move Limp").press("ArrowUp");
  await expect(button(studio, "Move Limp")).toBeFocused();
  await expect(sentText(studio)).toHaveText("A pilot. She limps. An oilskin coat.");
  await button(studio, "Move Gown").hover();
  const target = await button(studio, "Move Coat").boundingBox();
  await studio.page.mouse.down();
  await studio.page.mouse.move(target.x + 8, target.y, { steps: 8 });
  await studio.page.mouse.up();
  await expect
    .poll(async () => (await savedDraft(studio, id)).body.blocks.map(({ label }) => label))
    .toEqual(["Limp", "Gown", "Coat"]);
  await studio.expectAccessible();

  await fromMenu(studio, "Actions for Limp", "Remove");
  await expect(sentText(studio)).toHaveText("A pilot. An oilskin coat.");
  await studio.page.locator("[data-toasts]").getByRole("button", { name: "Undo" }).click();
  await expect(textOf("Limp")).toHaveText("She limps.");
  await studio.restart();
  await expect(sentText(studio)).toHaveText("A pilot. She limps. An oilskin coat.");
});

test("a long list starts folded, undo unfolds what it changes, and hints and outlets are told", async () => {
  const blocks = ["A", "B", "C", "D", "E", "F"].map((label) => block(label));
  await openNew(studio, { name: "Many", blocks: [...blocks, block("Aside", { outlet: "notes" })] });
  await expect(blockCard(studio, "Aside")).toContainText("{{persona_outlet::notes}}");
  await expect(sentText(studio)).not.toContainText("Aside");
  await button(studio, "B words.").click();
  await textOf("B").fill("Kind to {user}.");
  await button(studio, "Write “{{user}}”").click();
  await expect(textOf("B")).toHaveText("Kind to {{user}}.");
  await fromMenu(studio, "Actions for B", "Fold");
  await studio.command("undo");
  await expect(textOf("B")).toHaveText("Kind to {user}.");
});

test("a shared block is edited once, until a persona stops sharing it", async () => {
  const first = await openNew(studio, { name: "Ash", blocks: [block("Accent")] });
  await fromMenu(studio, "Actions for Accent", "Share with other personas");
  await openNew(studio, { name: "Birch" });
  await button(studio, "Add a shared block").click();
  await dialogOf(studio).getByRole("button", { name: "Accent" }).click();
  await textOf("Accent").fill("Rolls every r.");
  await button(studio, "Shared: see who else has it").click();
  await dialogOf(studio).getByRole("button", { name: "Ash" }).click();
  await expect(box(studio, "Name")).toHaveValue("Ash");
  await expect(textOf("Accent")).toHaveText("Rolls every r.");

  await fromMenu(studio, "Actions for Accent", "Stop sharing");
  await textOf("Accent").fill("Drops every h.");
  expect((await savedDraft(studio, first)).body.blocks[0].shared).toBeUndefined();
  await openByName(studio, "Birch");
  await expect(textOf("Accent")).toHaveText("Rolls every r.");
});

test("the details and the order of the sections are sent when their switches say so", async () => {
  const body = { name: "Dell", identity: { age: "31" }, sections: { appearance: "Tall.", body: "Thin." } };
  const id = await openNew(studio, body, { sendsDetails: false });
  const order = editorOf(studio).getByRole("switch", { name: "Send the sections in this order" });
  await expect(order).toHaveCount(0);
  await button(studio, "Move Body").press("ArrowUp");
  await expect(editorOf(studio)).toContainText("They are sent as Appearance, Body");
  await order.check();
  await writeFor(studio, "SillyTavern");
  await expect(sentText(studio)).toHaveText("Body: Thin. Appearance: Tall.");

  await expect(box(studio, "Age")).toHaveCount(0);
  await button(studio, "Put the details in the text").click();
  await expect(sentText(studio)).toHaveText("Age: 31 Body: Thin. Appearance: Tall.");
  await expect(box(studio, "Age")).toHaveValue("31");
  await editorOf(studio).getByRole("switch", { name: "Put the details in the text" }).uncheck();

  await studio.command("export");
  const plan = dialogOf(studio).getByRole("region", { name: "What the export holds" });
  await expect(plan.getByRole("region", { name: "Stays behind" })).toContainText("Age");
  await plan.getByRole("switch", { name: "Put the details in the text" }).check();
  await expect(plan.getByRole("region", { name: "Arrives differently" })).toContainText("Age");
  await answer(studio, "Cancel");
  expect(await savedDraft(studio, id)).toMatchObject({ sendsDetails: true, sendsSectionsAsShown: true });
});

test("the focus stays among the blocks when one is removed", async () => {
  await openNew(studio, { name: "Plover", blocks: [block("Hat"), block("Cane")] });
  await fromMenu(studio, "Actions for Hat", "Remove");
  await expect(blockSwitch(studio, "Cane")).toBeFocused();
  await fromMenu(studio, "Actions for Cane", "Remove");
  await expect(button(studio, "Add a block")).toBeFocused();
});
