import { expect, test } from "@playwright/test";
import { type MockProvider, startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import { box, button, openByName, openNew, savedDraft, WREN } from "./support/editor.ts";
import { Studio } from "./support/studio.ts";

let studio: Studio;
let mock: MockProvider;

const pane = () => studio.page.getByRole("region", { name: "Writing help" });
const choose = (task: string) => pane().getByRole("button", { name: task }).click();
const asked = () => mock.requests.filter(({ json }) => json?.messages);

async function look(name: string) {
  await studio.expectAccessible();
  await studio.screenshot(`help-${name}-light`);
  await studio.setTheme("dark");
  await studio.setSize(900, 600);
  await studio.screenshot(`help-${name}-dark`);
  await studio.setSize(1400, 900);
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  mock = await startMockProvider();
  studio = await Studio.launch({ env: { PERSONA_STUDIO_MODEL: "", PERSONA_STUDIO_BASE_URL: "" } });
  await studio.setSize(1400, 900);
});

test.afterAll(async () => {
  await studio.dispose();
  await mock.close();
});

test("an empty persona leads to Settings and to a draft, which stays with its persona", async () => {
  await openNew(studio, { name: "Pip", content: "Hums." });
  const id = await openNew(studio, { name: "Odile" });
  await button(studio, "Draft…").click();
  await button(studio, "Set up a model").click();
  const form = studio.page.getByRole("form", { name: "Chat model" });
  await form.getByLabel("Provider").selectOption("compatible");
  await form.getByLabel("Model", { exact: true }).fill("quill");
  await form.getByLabel("Server address").fill(mock.baseUrl);
  await form.getByRole("button", { name: "Save", exact: true }).click();
  await expect(form).toContainText("Saved.");
  await studio.page.keyboard.press("Escape");

  const text =
    "@@ tagline\nKeeper of bees\n@@ appearance\n{{user}} wears a scorched veil and smells of smoke.";
  mock.answer = { text, end: "hang" };
  await pane().getByLabel("The idea").fill("A retired smuggler who keeps bees");
  expect(asked()).toEqual([]);
  await pane().getByLabel("The idea").press("Enter");
  await expect(pane()).toContainText("smells of smoke");
  await expect(button(studio, "Stop")).toBeFocused();
  await studio.page.keyboard.press("Enter");
  await expect(pane()).toContainText("Stopped. Nothing was changed.");

  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  mock.answer = () => held.then(() => ({ text }));
  await button(studio, "Try again").click();
  await openByName(studio, "Pip");
  release();
  await expect(pane().getByLabel("Help with")).toBeVisible();
  await openByName(studio, "Odile");
  await expect(pane()).toContainText("2 of 2 changes");
  await button(studio, "Accept").click();
  await expect(box(studio, "Tagline")).toHaveValue("Keeper of bees");
  await studio.command("undo");
  await expect(box(studio, "Tagline")).toHaveValue("");
  expect((await savedDraft(studio, id)).body).toEqual({ name: "Odile", content: "" });

  // Deleting the persona ends its run.
  mock.answer = { text, end: "hang" };
  await choose("Draft from an interview");
  await studio.page.keyboard.type("A beekeeper");
  await button(studio, "Ask the model").click();
  await expect(pane()).toContainText("smells of smoke");
  await studio.command("trash");
  await expect(box(studio, "Name")).toHaveValue("Pip");
  await studio.command("undo");
  await expect(box(studio, "Name")).toHaveValue("Odile");
  await expect(pane().getByLabel("Help with")).toBeVisible();
});

test("changes are taken one by one, around what was typed meanwhile, or as a variant", async () => {
  const id = await openNew(studio, WREN);
  await box(studio, "Text").click();
  await studio.page.keyboard.press("ControlOrMeta+i");
  await expect(pane().getByLabel("Help with")).toHaveValue("content");
  await look("tasks");
  const after = "{{user}} ferries the post between the marsh villages, and knows {{char}} by their knock.";
  mock.answer = { text: `<think>Hm.</think>\n@@ text\n${after}\n@@ end` };
  await studio.page.keyboard.press("Enter");
  await expect(pane().getByLabel("What should be different?")).toBeFocused();
  await studio.page.keyboard.type("More vivid\n");
  await expect(pane().getByRole("status")).toHaveText("3 of 3 changes");

  await pane().getByText("marsh").click();
  const typed = `${WREN.content.replace("handwriting", "stamps")} Never late.`;
  await box(studio, "Text").press("ControlOrMeta+End");
  for (const _letter of "handwriting.") await studio.page.keyboard.press("Backspace");
  await studio.page.keyboard.insertText("stamps. Never late.");
  await expect(pane().getByRole("status")).toHaveText("1 of 3 changes");
  mock.answer = { status: 500 };
  await button(studio, "Try again").click();
  await expect(pane()).toContainText(/the earlier proposal.*1 of 3 changes/s);
  await look("review");
  await button(studio, "Accept").click();
  await expect(box(studio, "Text")).toHaveText(typed.replace("carries", "ferries"));

  await box(studio, "Quirks").selectText();
  await button(studio, "Rewrite…").click();
  await choose("Shorten");
  await pane().getByLabel("Budget").fill("14");
  await pane().getByLabel("Unit").selectOption("characters");
  mock.answer = { text: "@@ passage\nGreets ducks.\n@@ end" };
  await button(studio, "Ask the model").click();
  await expect(pane()).toContainText("13 of 14 characters");
  await button(studio, "As a new variant").click();
  await expect(box(studio, "Quirks")).toHaveText("Greets ducks.");
  expect(await savedDraft(studio, id)).toMatchObject({
    body: { sections: WREN.sections },
    variants: [{ name: "Short", overrides: ["sections.quirks"] }],
  });
});

test("a critique quotes the text, and proposed lore is added and undone as one step", async () => {
  await choose("Critique");
  mock.answer = {
    text: "@@ finding\nKind: contradiction\nQuote: Never gossips\nAgainst: knows {{char}}\nWhy: One of them gives way.\n@@ end",
  };
  await button(studio, "Ask the model").click();
  await expect(pane()).toContainText("1 finding");
  await button(studio, "Go to Personality").click();
  await expect(box(studio, "Personality")).toBeFocused();
  await button(studio, "Done").click();

  const entries = ["The flood year", "The aunt", "Ducks"].map(
    (title) => `@@ entry\nTitle: ${title}\nKeys: ${title}, river\nNobody in the reeds has forgotten.\n`,
  );
  mock.answer = { text: entries.join("") };
  await choose("Propose lore");
  await button(studio, "Ask the model").click();
  await pane().getByRole("checkbox", { name: "Ducks" }).uncheck();
  await look("lore");
  await button(studio, "Add 2 entries").click();
  const books = () => studio.invoke("lorebook.list");
  await expect
    .poll(books)
    .toMatchObject([{ name: "Wren Halloway's lore", entryCount: 2, usedBy: [{ name: WREN.name }] }]);
  await studio.command("undo");
  await expect.poll(books).toEqual([]);
});
