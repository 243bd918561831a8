import { expect, test } from "@playwright/test";
import { type MockProvider, startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import {
  ARABIC,
  body,
  expectToFit,
  JAPANESE,
  launchWith,
  lookAt,
  openUnwieldy,
  say,
  servedBy,
} from "./support/models.ts";
import type { Studio } from "./support/studio.ts";

const SPACE = {
  id: "space",
  name: "Space",
  overrides: ["content"],
  body: { name: "", content: "An astronaut." },
};

let studio: Studio;
let mock: MockProvider;
let id: string;

const button = (name: string) => studio.page.getByRole("button", { name, exact: true });
const dialog = () => studio.page.getByRole("dialog");
const sent = () => mock.last.raw.toString();
const look = (name: string) => lookAt(studio, name);
const log = () => studio.page.getByRole("log", { name: "Chat" });
const saved = async () => (await studio.invoke("persona.load", { id })).draft;

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  mock = await startMockProvider();
  ({ studio, id } = await launchWith({ chat: servedBy(mock) }, { variants: [SPACE] }));
});

test.afterAll(async () => {
  await studio.dispose();
  await mock.close();
});

test("a chat streams, stops, fails without loss and retries", async () => {
  const chat = log();
  await studio.page.getByRole("tab", { name: "Try it out" }).click();
  await look("empty-chat");
  mock.answer = { text: "The stranger drips on the", end: "hang" };
  await studio.page.getByRole("textbox", { name: "Message" }).fill("Come in, before the stairs get wet.");
  await button("Send").dblclick();
  await expect(chat).toContainText("The stranger drips on the");
  await button("Stop").click();
  await expect(chat).toContainText("Stopped");

  mock.answer = { status: 429 };
  await button("Retry").click();
  await expect(chat.getByRole("alert")).toContainText("rate limit");
  await expect(chat).toContainText(/Come in, before.*The stranger drips on the/);

  mock.answer = { text: "The stranger drips on the mat. <b>What year is it?</b>" };
  await button("Retry").click();
  await expect(chat).toContainText("<b>What year is it?</b>");
  await expect(chat).toContainText("Board sent as pictures");
  const firstTurn = mock.last.json.messages;
  expect(sent().match(/"data:image/g)).toHaveLength(5);
  expect(sent()).not.toContain(body.brief);

  mock.answer = { text: "أهلاً بك في المنارة، الشاي جاهز.", end: "close" };
  await say(studio, "灯台へようこそ。お茶はいかがですか。");
  await expect(chat.getByRole("alert")).toContainText("cut short");
  await expect(chat).toContainText("الشاي جاهز");
  expect(mock.last.json.messages.slice(0, 2)).toEqual(firstTurn);
  expect(mock.last.json.messages).toHaveLength(4);
  await look("chat");

  await button("Show the request").last().click();
  await expect(dialog()).toContainText(`POST ${mock.baseUrl}/chat/completions`);
  await expect(dialog()).not.toContainText("sk-for-the-mock");
  await look("request");
  await button("Copy").click();
  await expect.poll(() => studio.inMain(({ clipboard }) => clipboard.readText())).toBe(sent());
  await button("Close").click();
});

test("thinking is folded, a complete reply outlasts a broken retry, and Clear is undone", async () => {
  await button("Clear the chat").click();
  mock.answer = {
    text: "<think>Be gruff.</think>\n*He wrings out his hat.*\n\nI came from Port Ash.\n\n- **tea**\n- a towel",
  };
  await say(studio, "*opens the door* Who goes there?");
  await expect(log().locator("em")).toHaveText(["opens the door", "He wrings out his hat."]);
  await expect(log().getByText("Be gruff.")).toBeHidden();
  await log().getByText("Thinking", { exact: true }).click();
  await expect(log().getByText("Be gruff.")).toBeVisible();

  mock.answer = { text: "Nobody you", end: "close" };
  await button("Retry").click();
  await expect(log()).toContainText(/Port Ash.*this reply stays.*cut short.*1 of 2/s);
  await look("retry");
  await button("Next reply").click();
  await expect(log()).toContainText("Nobody you");
  await button("Previous reply").click();

  await button("Clear the chat").click();
  await expect(log()).toBeHidden();
  await studio.command("undo");
  mock.answer = { text: "The lamp gutters." };
  await say(studio, "And then?");
  await expect(log()).toContainText(/Port Ash.*The lamp gutters/s);
  expect(mock.last.json.messages.at(-2).content).toMatch(/^\*He wrings.*towel$/s);
});

test("a reply goes into a field, a block or an entry, and one undo takes it back", async () => {
  const before = await saved();
  const entries = async () => {
    const [book] = await studio.invoke("lorebook.list");
    return book ? (await studio.invoke("lorebook.load", { id: book.id })).draft.entries : [];
  };
  async function open(reply: number, kind: string) {
    await button("Put into the persona…").nth(reply).click();
    await dialog().getByRole("radio", { name: kind }).click();
  }
  async function put() {
    await button("Put it in").click();
    await expect(dialog()).toBeHidden();
  }

  await open(0, "Field");
  await expect(dialog().getByLabel("Text to put in")).toHaveValue(/^\*He wrings.*towel$/s);
  await dialog().getByLabel("Variant").selectOption("Space");
  await look("put-field");
  await put();
  await expect.poll(async () => (await saved()).variants[0].body.content).toMatch(/^An astronaut.\n\n\*He/);
  expect((await saved()).body).toEqual(before.body);
  await studio.command("undo");
  await expect.poll(saved).toEqual(before);

  await log().getByText("I came from Port Ash.").click({ clickCount: 3 });
  await open(0, "Block");
  await dialog().getByLabel("Label").fill("Origin");
  await put();
  await expect
    .poll(async () => (await saved()).body.blocks?.at(-1))
    .toMatchObject({ label: "Origin", text: "I came from Port Ash.", enabled: false });
  await open(1, "Block");
  await dialog().getByRole("combobox", { name: "Block" }).selectOption("Origin");
  await put();
  const origin = async () => (await saved()).body.blocks?.at(-1).text;
  await expect.poll(origin).toBe("I came from Port Ash.\n\nThe lamp gutters.");
  await studio.command("undo");
  await expect.poll(origin).toBe("I came from Port Ash.");
  await studio.command("undo");

  await open(1, "Lorebook entry");
  await dialog().getByLabel("Title").fill("Lamp");
  await look("put-entry");
  await put();
  await open(1, "Lorebook entry");
  await dialog().getByLabel("Entry", { exact: true }).selectOption("Lamp");
  await put();
  expect(await entries()).toMatchObject([{ content: "The lamp gutters.\n\nThe lamp gutters." }]);
  await studio.command("undo");
  await expect.poll(entries).toMatchObject([{ content: "The lamp gutters." }]);
  await studio.command("undo");
  await expect.poll(entries).toEqual([]);
  await expect.poll(saved).toEqual(before);
});

test("two variants answer one message", async () => {
  mock.answer = ({ raw }) => ({ text: raw.includes("An astronaut") ? "*floats* Stars." : "Waves." });
  await studio.command("try-out");
  await button("Compare two variants").click();
  await button("Ask both").dblclick();
  await expect(dialog().getByRole("article", { name: "Base" })).toContainText("Waves.");
  await expect(dialog().getByRole("article", { name: "Space" })).toContainText("Stars.");
  await look("variants");
  await button("Close").click();
  await studio.page.getByRole("radio", { name: "Base", exact: true }).click();
});

test("the model plays the persona, with and without the board", async () => {
  await studio.page.getByRole("radio", { name: "Model plays" }).click();
  await button("Set the scene").click();
  await studio.page.getByLabel("Other character").fill("Captain Ash");
  await studio.page.getByRole("textbox", { name: "Scene" }).fill("A storm, past midnight.");
  await look("scene");
  await studio.page.keyboard.press("Escape");

  mock.answer = ({ raw }) => ({
    text: raw.includes("image_url") ? "I see a lantern." : "I see only the dark.",
  });
  await button("Compare with and without the board").click();
  await button("Ask both").click();
  await expect(dialog().getByRole("article", { name: "With the board" })).toContainText("I see a lantern.");
  await expect(dialog().getByRole("article", { name: "Without the board" })).toContainText("only the dark");
  expect(sent()).toMatch(/You play Sabeline Oru.*feed Captain Ash.*A storm, past midnight/);
  await look("comparison");
  await dialog().getByRole("textbox", { name: "Prompt" }).fill("Not asked yet.");
  mock.answer = { text: "I see it again." };
  await button("Retry").last().click();
  await expect(dialog()).toContainText("I see it again.");
  expect(mock.last.json.messages.at(-1).content).toMatch(/Describe what you see as we meet\.$/);
  await button("Close").click();
});

test("long, Arabic and Japanese replies stay inside the pane", async () => {
  await openUnwieldy(studio, mock);
  await studio.page.getByRole("tab", { name: "Try it out" }).click();
  mock.answer = { text: `${JAPANESE}\n\n${ARABIC}\n${"x".repeat(200)}\n\n    ${"y".repeat(200)}` };
  await say(studio, ARABIC);
  await expect(button("Retry")).toBeVisible();
  await look("long-chat");
  await expectToFit(log());
});
