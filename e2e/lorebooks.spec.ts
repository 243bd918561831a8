import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import type { LorebookDraft } from "../shared/lorebook/lorebook.ts";
import { box, button, openNew, savedDraft } from "./support/editor.ts";
import { longLorebook } from "./support/lorebooks.ts";
import type { Studio } from "./support/studio.ts";
import { expect, sample, test } from "./support/test.ts";

const pageOf = (studio: Studio): Locator =>
  studio.page.getByRole("region", { name: "Lorebook", exact: true });
const entry = (studio: Studio, name: string): Locator =>
  pageOf(studio).getByRole("group", { name, exact: true });
const field = (studio: Studio, name: string): Locator =>
  studio.page.getByRole("textbox", { name, exact: true });
const menuItem = (studio: Studio, name: string): Locator => studio.page.getByRole("menuitem", { name });
const shelved = (studio: Studio): Locator =>
  studio.page.getByRole("listbox", { name: "Lorebooks" }).getByRole("option");
const onDisk = (studio: Studio, id: string): LorebookDraft =>
  JSON.parse(readFileSync(join(studio.home, "lorebooks", `${id}.json`), "utf8"));

async function saved(studio: Studio, id: string): Promise<LorebookDraft> {
  await expect(studio.page.getByLabel("Save state")).toHaveText("Saved");
  return onDisk(studio, id);
}

async function write(studio: Studio, title: string, keys: string, text: string): Promise<void> {
  await studio.page.keyboard.press("ControlOrMeta+Enter");
  await expect(field(studio, "Title")).toBeFocused();
  await studio.page.keyboard.type(`${title}\n${keys}\n`);
  await field(studio, "Text").fill(text);
}

test("a lorebook is written, tested, restored, exported and deleted", async ({ studio }) => {
  const { page } = studio;
  await button(studio, "Lorebooks").click();
  await button(studio, "New lorebook").click();
  await page.keyboard.type("Harbour");
  await expect(shelved(studio)).toHaveText(/^Harbour0 entries/);
  const [{ id }] = await studio.invoke("lorebook.list");
  await write(studio, "Lighthouse", "lighthouse,/lamps?{1,2}/i", "Oda has kept the light for thirty years.");
  await expect(entry(studio, "Lighthouse")).toContainText("is not a valid regular expression");
  await button(studio, "Remove /lamps?{1,2}/i").click();
  await write(studio, "灯台守", "Oda,灯台", "אודה שומרת על המגדלור.");
  await write(studio, "Tides", "tide", "Two a day, and {{user}} knows both by heart.");
  await page.getByRole("button", { name: "More settings" }).click();
  await page.getByRole("spinbutton", { name: "Chance" }).fill("40");
  await page.getByRole("spinbutton", { name: "Sticky" }).fill("3");
  await write(studio, "Forgotten", "", "Nothing names this.");
  await expect(entry(studio, "Forgotten")).toContainText("It can never fire");

  await studio.command("test-lorebook");
  await field(studio, "Latest message").fill("The tidewater is at the lighthouse.");
  const [fired, near] = ["Fired", "Nearly fired"].map((name) =>
    page.getByRole("region", { name, exact: true }),
  );
  await expect(fired.getByRole("listitem")).toHaveText([
    /Lighthouse.*latest message/,
    /灯台守.*text of “Lighthouse”/,
  ]);
  await expect(near).toContainText("only inside a longer word");
  await near.getByRole("button").click();
  await field(studio, "Keys").fill("tidewater");
  await page.keyboard.press("Enter");
  await expect(fired).toContainText("It is sent 40% of the time. It then stays for 3 messages.");
  await studio.expectAccessible();

  await button(studio, "Fold Tides").click();
  await button(studio, "Move Tides").press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await button(studio, "Move Forgotten").hover();
  await page.mouse.down();
  const { x, y } = await button(studio, "Move Lighthouse").boundingBox();
  await page.mouse.move(x + 8, y + 8, { steps: 6 });
  await page.mouse.up();
  const titles = async (): Promise<string[]> => (await saved(studio, id)).entries.map(({ title }) => title);
  await expect.poll(titles).toEqual(["Tides", "Forgotten", "Lighthouse", "灯台守"]);

  await entry(studio, "Forgotten").getByRole("button", { expanded: false }).first().press("Delete");
  expect(await titles()).not.toContain("Forgotten");
  await studio.command("history");
  await button(studio, "Restore Entry “Forgotten”").click();
  await expect(button(studio, "Restore Entry “Forgotten”")).toHaveCount(0);
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).first().click();
  expect(await titles()).toContain("Forgotten");

  const file = join(studio.scratch, "Harbour.json");
  await studio.answerSaveDialog(file);
  await studio.command("export");
  await page.getByRole("radio", { name: "SillyTavern" }).check();
  await button(studio, "Save…").click();
  await button(studio, "Done").click();
  expect(Object.values(JSON.parse(readFileSync(file, "utf8")).entries)).toContainEqual(
    expect.objectContaining({ comment: "Tides", key: ["tide", "tidewater"], probability: 40, sticky: 3 }),
  );

  await studio.command("duplicate");
  await expect(field(studio, "Lorebook name")).toHaveValue("Harbour (copy)");
  await studio.command("trash");
  await expect(shelved(studio)).toHaveCount(1);
  await studio.command("undo");
  await expect(field(studio, "Lorebook name")).toHaveValue("Harbour (copy)");
  await studio.command("redo");
  await expect(shelved(studio)).toHaveCount(1);
  await button(studio, "Trash").click();
  await button(studio, "Empty trash…").click();
  await button(studio, "Delete for good").click();
  await expect(page.getByText("The trash is empty.")).toBeVisible();
});

test("a persona's text moves into lore in one step, and lorebooks are linked to many or to a variant", async ({
  studio,
}) => {
  const { page } = studio;
  const other = await studio.invoke("persona.create", { draft: { body: { name: "Oda", content: "" } } });
  const blocks = [{ id: "coat", label: "Coat", text: "Oilskin, patched.", enabled: true }];
  const body = { name: "Wren", content: "Carries the post.\nWas born in Port Ansel.", blocks };
  const id = await openNew(studio, body, {
    variants: [{ id: "storm", name: "Storm", overrides: [], body: { name: "", content: "" } }],
  });
  const original = await savedDraft(studio, id);
  await box(studio, "Text").getByText("Was born").click({ clickCount: 3 });
  await button(studio, "Move to a lorebook…").click();
  await expect(field(studio, "Title")).toHaveValue("Port Ansel");
  await studio.expectAccessible();
  await field(studio, "Title").press("Enter");
  await expect(box(studio, "Text")).toHaveText("Carries the post.");
  const [book] = await studio.invoke("lorebook.list");
  const entries = (): object[] => onDisk(studio, book.id).entries;
  expect(entries()).toMatchObject([{ keys: ["Port Ansel"], content: "Was born in Port Ansel." }]);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await studio.command("undo");
  await expect.poll(() => studio.invoke("lorebook.list")).toEqual([]);
  expect(await savedDraft(studio, id)).toEqual(original);
  await studio.command("redo");
  await expect(box(studio, "Text")).toHaveText("Carries the post.");
  await button(studio, "Actions for Coat").click();
  await menuItem(studio, "Move to a lorebook").click();
  await button(studio, "Move").click();
  // An open dialog hides the page's buttons too.
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(button(studio, "Actions for Coat")).toHaveCount(0);
  expect(entries()).toMatchObject([{ title: "Port Ansel" }, { title: "Coat", content: "Oilskin, patched." }]);

  await page.getByRole("tab", { name: "Lore" }).click();
  await page.getByRole("radio", { name: "Storm" }).click();
  await field(studio, "Add a lorebook by name").fill("Weather");
  await page.keyboard.press("Enter");
  await expect(button(studio, "Open Weather")).toBeVisible();
  await studio.answerOpenDialog(sample("sillytavern/data/default-user/worlds/Harbor Notes.json"));
  await button(studio, "Link a lorebook").click();
  await menuItem(studio, "From a file").click();
  await button(studio, "Move Harbor Notes").press("ArrowUp");
  await button(studio, "Unlink Wren's lore").click();
  await studio.command("undo");
  await expect(button(studio, "Open Wren's lore")).toBeVisible();
  await studio.expectAccessible();
  const linked = await savedDraft(studio, id);
  expect(linked.body.knowledgeRefs).toEqual(["Wren's lore"]);
  expect(linked.variants[0].body.knowledgeRefs).toEqual(["Wren's lore", "Harbor Notes", "Weather"]);

  await button(studio, "Open Weather").click();
  await expect(page.getByRole("listbox", { name: "Lorebooks" })).toBeFocused();
  await page.getByRole("button", { name: "Used by" }).click();
  await page.getByRole("checkbox", { name: "Oda" }).check();
  await page.getByRole("checkbox", { name: "Wren" }).uncheck();
  await button(studio, "Apply").click();
  await expect(page.getByRole("button", { name: "Used by" })).toHaveText(/by .Oda.$/);
  await button(studio, "Undo").first().click();
  await expect(page.getByRole("button", { name: "Used by" })).toHaveText(/by .Wren.$/);
  expect((await studio.invoke("persona.load", { id })).draft).toEqual(linked);
  expect((await studio.invoke("persona.load", { id: other })).draft.body.knowledgeRefs).toBeUndefined();

  await button(studio, "Back to personas").click();
  await page.getByRole("searchbox").fill("oilskin");
  await button(studio, "Also in 1 lorebook").click();
  await expect(pageOf(studio).getByRole("status").last()).toHaveText("1 of 2 entries");
});

test("a long lorebook is searched and changed in bulk, and a quit or a crash loses nothing", async ({
  studio,
}) => {
  const id = await studio.invoke("lorebook.create", { draft: longLorebook("Pier", 1000) });
  await studio.command("show-lorebooks");
  await expect(pageOf(studio)).toHaveAttribute("aria-busy", "false");
  expect(await pageOf(studio).getByRole("listitem").count()).toBeLessThan(40);
  await entry(studio, "Pier 1").getByRole("button", { expanded: false }).first().press("End");
  await expect(entry(studio, "Pier 1000")).toBeInViewport();

  await studio.page.getByRole("searchbox", { name: "Search the entries" }).fill("quay99");
  await expect(pageOf(studio).getByRole("status").last()).toHaveText("11 of 1,000 entries");
  await entry(studio, "Pier 99").getByRole("checkbox").press("ControlOrMeta+a");
  await button(studio, "Change…").click();
  await studio.page.getByRole("combobox", { name: "Setting" }).selectOption("Order");
  await studio.page.getByRole("spinbutton", { name: "Order" }).fill("7");
  await button(studio, "Set for each").click();
  const changed = async (): Promise<number> =>
    (await saved(studio, id)).entries.filter(({ order }) => order === 7).length;
  expect(await changed()).toBe(11);
  await studio.command("undo");
  await expect.poll(changed).toBe(0);

  const typeInto = async (title: string, text: string): Promise<void> => {
    await entry(studio, title).getByRole("button", { expanded: false }).first().click();
    await expect(field(studio, "Text")).toBeVisible();
    // With its timers stopped the page cannot save on its own.
    await studio.page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
    await field(studio, "Text").fill(text);
  };
  await typeInto("Pier 99", "Typed before quitting.");
  await studio.restart();
  expect(onDisk(studio, id).entries[98].content).toBe("Typed before quitting.");

  await studio.command("show-lorebooks");
  await typeInto("Pier 2", "Typed before a crash.");
  await expect
    .poll(() => studio.invoke("draft.heldLorebooks"))
    .toMatchObject([{ patch: { entries: [{ title: "Pier 2" }] } }]);
  await studio.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.forcefullyCrashRenderer(),
  );
  await expect.poll(() => onDisk(studio, id).entries[1].content).toBe("Typed before a crash.");
  expect(onDisk(studio, id).entries).toHaveLength(1000);
});

test("Escape folds an entry from its fields, and long or right-to-left words keep their places", async ({
  studio,
}) => {
  const { page } = studio;
  await studio.setSize(900, 600);
  const id = await studio.invoke("lorebook.create", { draft: longLorebook("Pier", 1) });
  await studio.command("show-lorebooks");
  await expect(entry(studio, "Pier 1")).toBeVisible();
  const title = "The worshipful company of harbour pilots, and what is owed to it by whom";
  await write(studio, title, "שלום!", "Nine marks.");
  await field(studio, "Keys").fill("guild");
  await page.keyboard.press("Escape");
  const row = entry(studio, title).getByRole("button", { expanded: false }).first();
  await expect(row).toBeFocused();
  await expect.poll(async () => (await saved(studio, id)).entries[1].keys).toEqual(["שלום!", "guild"]);
  await page.keyboard.press("Enter");
  await field(studio, "Text").press("Escape");
  await expect(row).toBeFocused();

  await studio.command("test-lorebook");
  await field(studio, "Latest message").fill(`שלום! https://example.org/${"a".repeat(80)}`);
  await expect(field(studio, "Latest message")).toBeInViewport({ ratio: 1 });
  const fired = page.getByRole("region", { name: "Fired", exact: true });
  await expect(fired.getByText("שלום!", { exact: true })).toHaveCSS("direction", "rtl");
  expect((await row.getByText("guild").boundingBox()).width).toBeGreaterThan(30);
  await studio.screenshot("lorebook-long-words");
});
