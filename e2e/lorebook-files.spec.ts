import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { editFileAt } from "../electron/sync/testing/scene.ts";
import { newEntry } from "../shared/lorebook/entry.ts";
import { newLorebook } from "../shared/lorebook/lorebook.ts";
import { exportAs, inspect } from "./support/copies.ts";
import { button, openNew } from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, chooseTarget, dialogOf, planExport, saveExport, shelfRows } from "./support/transfer.ts";

const REEDS = {
  ...newLorebook("Reeds"),
  entries: [
    newEntry({ title: "Ferry", keys: ["ferry"], content: "The ferry is red. It leaves at noon." }),
    newEntry({ title: "Debt", keys: ["guild"], content: "Owes the guild nine marks." }),
    newEntry({ title: "Tides", keys: ["tide"], content: "Two a day.", position: "before-examples" }),
    newEntry({ title: "Bell", keys: ["bell"], content: "Cracked.", kept: { lumiverse: { priority: 30 } } }),
  ],
};

function editFile(path: string, from: string, to: string): void {
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

const entry = (studio: Studio, name: string) => studio.page.getByRole("group", { name, exact: true });

async function rewrite(studio: Studio, title: string, text: string): Promise<void> {
  await entry(studio, title).getByRole("button", { expanded: false }).first().click();
  await entry(studio, title).getByRole("textbox", { name: "Text", exact: true }).fill(text);
}

async function openReeds(studio: Studio): Promise<string> {
  const id = await studio.invoke("lorebook.create", { draft: REEDS });
  await studio.command("show-lorebooks");
  await expect(entry(studio, "Ferry")).toBeVisible();
  await expect(studio.page.getByRole("listbox", { name: "Lorebooks" })).toBeFocused();
  return id;
}

test("a lorebook goes to each app with its entries' losses named, and is known when it is dropped", async ({
  studio,
}) => {
  await openReeds(studio);
  for (const [app, target, said] of [
    ["sillytavern", "SillyTavern World Info", /“Bell”.*priority/],
    ["lumiverse", "Lumiverse world book", /Nothing is lost/],
    [
      "marinara",
      "Marinara lorebook",
      /“Bell”.*priority.*Position of “Tides” changes from “Before the examples”/,
    ],
  ] as const) {
    await expect(await planExport(studio, target)).toContainText(said);
    await inspect(studio, `lorebook-export-${app}`);
    const path = join(studio.scratch, `${app}.json`);
    await expect(await saveExport(studio, path)).toContainText(target.split(" ")[0]);
    await answer(studio, "Done");
    await studio.drop([path]);
    await expect(studio.page.getByText("“Reeds” is already in your library.").last()).toBeVisible();
  }
  expect(await studio.invoke("lorebook.list")).toHaveLength(1);
});

test("a dropped lorebook is shown, comes back as the same bytes, and can be undone", async ({ studio }) => {
  const file = sample("sillytavern/data/default-user/worlds/Harbor Notes.json");
  await studio.drop([file]);
  await expect(studio.page.getByText("Imported the lorebook “Harbor Notes”, with 2 entries.")).toBeVisible();
  await expect(studio.page.getByRole("textbox", { name: "Lorebook name" })).toHaveValue("Harbor Notes");
  await inspect(studio, "lorebook-dropped");
  expect(readFileSync(await exportAs(studio, "Original file", "back.json"))).toEqual(readFileSync(file));
  await studio.command("undo");
  await expect.poll(() => studio.invoke("lorebook.list")).toEqual([]);
});

test("a lorebook that comes back merges with the open one, asks about a conflict, and can be kept beside it", async ({
  studio,
}) => {
  const id = await openReeds(studio);
  const texts = async (): Promise<string[]> =>
    (await studio.invoke("lorebook.load", { id })).draft.entries.slice(0, 2).map(({ content }) => content);
  const path = await exportAs(studio, "Lumiverse world book", "Reeds.json");
  editFile(path, "noon", "dusk");
  await rewrite(studio, "Ferry", "The ferry is green. It leaves at noon.");
  await studio.drop([path]);
  await expect(dialogOf(studio)).toContainText("“Ferry” changes: text.");
  await inspect(studio, "lorebook-changed");
  await answer(studio, "Update");
  await expect(dialogOf(studio)).toHaveCount(0);
  await expect(entry(studio, "Ferry")).toContainText("The ferry is green. It leaves at dusk.");
  await studio.command("undo");
  await expect(entry(studio, "Ferry")).toContainText("The ferry is green. It leaves at noon.");
  await studio.command("undo");
  await expect(entry(studio, "Ferry")).toContainText("The ferry is red. It leaves at noon.");
  await studio.command("redo");
  await studio.command("redo");
  await expect(entry(studio, "Ferry")).toContainText("The ferry is green. It leaves at dusk.");

  editFile(path, "nine", "ten");
  editFile(path, "Cracked", "Recast");
  await rewrite(studio, "Debt", "Owes the guild two marks.");
  await studio.drop([path]);
  await expect(dialogOf(studio).getByRole("region", { name: "Conflicts" })).toContainText(/Debt.*two.*ten/);
  await expect(dialogOf(studio).getByRole("region", { name: "Merges on its own" })).toContainText("Bell");
  await expect(button(studio, "Update")).toBeDisabled();
  await inspect(studio, "lorebook-conflict");
  await dialogOf(studio).getByRole("radio", { name: "Theirs" }).check();
  await answer(studio, "Update");
  await expect(dialogOf(studio)).toHaveCount(0);
  expect(await texts()).toEqual(["The ferry is green. It leaves at dusk.", "Owes the guild ten marks."]);
  expect(JSON.stringify(await studio.invoke("lorebook.history", { id }))).toContain("two marks");

  editFile(path, "dusk", "dawn");
  await studio.answerOpenDialog(path);
  await button(studio, "Import").click();
  await answer(studio, "Keep both");
  await expect(studio.page.getByRole("listbox", { name: "Lorebooks" }).getByRole("option")).toHaveCount(2);
  expect((await texts())[0]).toContain("dusk");
  await studio.command("undo");
  await expect(studio.page.getByRole("listbox", { name: "Lorebooks" }).getByRole("option")).toHaveCount(1);
  await expect(entry(studio, "Ferry")).toContainText("dusk");
});

test("one undo takes back an update of lorebooks that went out joined", async ({ studio }) => {
  const id = await openNew(studio, { name: "Ash", content: "Tends bar." });
  const mills = { ...newLorebook("Mills"), entries: [newEntry({ keys: ["mill"], content: "Grinds rye." })] };
  const books: string[] = [];
  for (const draft of [REEDS, mills]) {
    books.push(await studio.invoke("lorebook.create", { draft }));
    await studio.invoke("lorebook.link", { id: books.at(-1), personas: [id] });
  }
  const texts = (): Promise<string[]> =>
    Promise.all(
      books.map(async (id) => (await studio.invoke("lorebook.load", { id })).draft.entries[0].content),
    );
  const before = await texts();
  const path = await exportAs(studio, "SillyTavern bundle", "Ash.zip");
  editFileAt(path, "noon", "dusk");
  editFileAt(path, "rye", "oats");
  await studio.drop([path]);
  await answer(studio, "Update");
  await expect.poll(texts).toEqual(["The ferry is red. It leaves at dusk.", "Grinds oats."]);
  await studio.page.keyboard.press("Escape");
  await expect(dialogOf(studio)).toHaveCount(0);
  await studio.command("undo");
  await expect.poll(texts).toEqual(before);
});

test("a persona and a lorebook that were dropped together are undone together", async ({ studio }) => {
  const persona = sample("rolecall/twin-card.png");
  await studio.drop([persona, sample("sillytavern/data/default-user/worlds/Harbor Notes.json")]);
  await expect(dialogOf(studio)).toContainText("1 persona added, 1 lorebook added");
  await answer(studio, "Done");
  await expect(dialogOf(studio)).toHaveCount(0);
  await studio.command("undo");
  await expect(shelfRows(studio)).toHaveCount(0);
  expect(await studio.invoke("lorebook.list")).toEqual([]);
  await studio.command("redo");
  await expect(shelfRows(studio)).toHaveCount(1);
  expect(await studio.invoke("lorebook.list")).toHaveLength(1);
});

test("a persona's export takes its lorebook along by default for a bundle, and on request for a card", async ({
  studio,
}) => {
  const book = await studio.invoke("lorebook.create", { draft: REEDS });
  const id = await openNew(studio, { name: "Ash", content: "Tends bar." });
  await studio.invoke("lorebook.link", { id: book, personas: [id] });
  const along = dialogOf(studio).getByRole("checkbox", { name: "Take the lorebook along" });
  await planExport(studio, "SillyTavern bundle");
  await expect(along).toBeChecked();
  await chooseTarget(studio, "Persona Studio card");
  await expect(along).not.toBeChecked();
  await answer(studio, "Cancel");

  const plan = await planExport(studio, "Marinara persona");
  await along.check();
  await expect(plan).toContainText("Position of “Tides”");
  await inspect(studio, "export-with-lorebook");
  const folder = join(studio.scratch, "out");
  mkdirSync(folder);
  await studio.answerOpenDialog(folder);
  await answer(studio, "Save…");
  await expect(dialogOf(studio)).toContainText("Link it to the persona");
  expect(readdirSync(folder).sort()).toEqual(["Ash.marinara.json", "Reeds - lorebook.marinara.json"]);
});

test("a lorebook that came with a persona is undone with it, and comes again", async ({ studio }) => {
  const lorebookCount = async (): Promise<number> => (await studio.invoke("lorebook.list")).length;
  for (let round = 0; round < 2; round++) {
    await studio.drop([sample("sillytavern/data/default-user/settings.json")]);
    await expect.poll(lorebookCount).toBe(1);
    await expect(studio.page.getByText(/^Imported \d+ personas/).first()).toBeVisible();
    await studio.command("undo");
    await expect(shelfRows(studio)).toHaveCount(0);
    expect(await lorebookCount()).toBe(0);
  }
});
