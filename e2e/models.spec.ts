import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { type Answer, type MockProvider, startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import { assetPath } from "../electron/resources.ts";
import { Shelf } from "./support/shelf.ts";
import { Studio } from "./support/studio.ts";

const KEY = "sk-typed-into-the-window";
const LOOKS =
  "A tall woman with a cloud of black curls, gold hoops and a yellow oilskin over a striped jumper.";
const MOOD = "Lamplit and patient: long nights at sea that end in a safe morning.";
const sample = (...path: string[]) => assetPath("samples", "sabeline-oru", ...path);
const body = JSON.parse(readFileSync(sample("persona.json"), "utf8"));

let studio: Studio;
let mock: MockProvider;
let id: string;

const button = (name: string) => studio.page.getByRole("button", { name, exact: true });
const dialog = () => studio.page.getByRole("dialog");
const sent = () => mock.last.raw.toString();
const saved = async () => (await studio.invoke("persona.load", { id })).draft.body;

async function look(name: string) {
  await studio.expectAccessible();
  await studio.screenshot(`models-${name}-light`);
  await studio.setTheme("dark");
  await studio.setSize(900, 600);
  await studio.screenshot(`models-${name}-dark`);
  await studio.setSize(1600, 1000);
}

async function say(text: string) {
  const message = studio.page.getByRole("textbox", { name: "Message" });
  await message.fill(text);
  await message.press("Enter");
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  mock = await startMockProvider();
  studio = await Studio.launch({
    env: { PERSONA_STUDIO_MODEL: "", PERSONA_STUDIO_BASE_URL: "", PERSONA_STUDIO_TIMEOUT: "90" },
  });
  await studio.setSize(1600, 1000);
  [id] = await new Shelf(studio).stock([{ body, imagesDir: sample("board") }]);
  await studio.page.getByRole("option", { name: /Sabeline/ }).click();
});

test.afterAll(async () => {
  await studio.dispose();
  await mock.close();
});

test("a model is set up and tested", async () => {
  await studio.page.getByRole("tab", { name: "Try it out" }).click();
  await look("none");
  await button("Set up a model").click();
  const form = studio.page.getByRole("form", { name: "Chat model" });
  await expect(form).toContainText("outranked by PERSONA_STUDIO_TIMEOUT");
  await form.getByLabel("Provider").selectOption("compatible");
  await form.getByLabel("Model", { exact: true }).fill("llava:13b");
  await form.getByRole("button", { name: "Save", exact: true }).click();
  await expect(form.getByRole("alert")).toContainText("needs its address");

  await form.getByLabel("Server address").fill(mock.baseUrl);
  await form.getByLabel("API key").fill(KEY);
  await form.getByRole("button", { name: "Save", exact: true }).click();
  await expect(form).toContainText("Saved.");
  expect(mock.requests).toEqual([]);

  mock.answer = { status: 401, text: `Unknown key ${KEY}` };
  await button("Save and test").click();
  await expect(form.getByRole("alert")).toContainText("refused the API key");
  mock.answer = { text: "Green" };
  await button("Save and test").click();
  await expect(form).toContainText("This model takes images");
  await expect(form.getByLabel("API key")).toHaveValue("");
  expect(mock.last.headers.authorization).toBe(`Bearer ${KEY}`);
  await look("settings");

  const drawing = studio.page.getByRole("form", { name: "Image model" });
  await drawing.getByLabel("Provider").selectOption("xai");
  await drawing.getByLabel("Model", { exact: true }).fill("grok-imagine-image");
  await drawing.getByLabel("Server address").fill(mock.baseUrl);
  await drawing.getByLabel("API key").fill(KEY);
  await drawing.getByRole("button", { name: "Save", exact: true }).click();
  await expect(drawing).toContainText("Saved.");
  await button("Close").click();
});

test("a chat streams, stops, fails without loss and retries", async () => {
  const chat = studio.page.getByRole("log", { name: "Chat" });
  await look("empty-chat");
  mock.answer = { text: "The stranger drips on the", end: "hang" };
  await say("Come in, before the stairs get wet.");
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
  await say("灯台へようこそ。お茶はいかがですか。");
  await expect(chat.getByRole("alert")).toContainText("cut short");
  await expect(chat).toContainText("الشاي جاهز");
  expect(mock.last.json.messages.slice(0, 3)).toEqual(firstTurn);
  expect(mock.last.json.messages).toHaveLength(5);
  await look("chat");

  await button("Show the request").last().click();
  await expect(dialog()).toContainText(`POST ${mock.baseUrl}/chat/completions`);
  await expect(dialog()).not.toContainText(KEY);
  await look("request");
  await button("Copy").click();
  await expect.poll(() => studio.app.evaluate(({ clipboard }) => clipboard.readText())).toBe(sent());
  await button("Close").click();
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
  expect(mock.last.json.messages.at(-1).content).toBe("Describe what you see as we meet.");
  await button("Close").click();
});

test("a description fails visibly, is retried, and is adopted only after a diff", async () => {
  await studio.command("show-board");
  const card = studio.page.getByRole("region", { name: "The board in words" });
  mock.answer = { text: "" };
  await button("Describe the board").click();
  await expect(card.getByRole("alert")).toContainText(/Description unavailable.*empty reply/);

  // The answer comes after a visit to another tab.
  let release: (answer: Answer) => void;
  const slow = new Promise<Answer>((resolve) => {
    release = resolve;
  });
  mock.answer = () => slow;
  await button("Try again").click();
  await studio.page.getByRole("tab", { name: "Persona", exact: true }).click();
  await expect(card).toBeHidden();
  await studio.command("show-board");
  await expect(card.getByRole("button", { name: /Describe|Try again/ })).toHaveAttribute(
    "aria-disabled",
    "true",
  );
  release({ text: `**Appearance:** ${LOOKS}\n\n**Vibe:** ${MOOD}` });
  await expect(card).toContainText(MOOD);
  await button("Draw…").scrollIntoViewIfNeeded();
  await look("description");
  await button("Use as Appearance…").click();
  await expect(dialog().locator("del").first()).toBeVisible();
  await look("adopt");
  expect((await saved()).sections).toEqual(body.sections);
  await button("Update Appearance").click();
  await expect.poll(async () => (await saved()).sections).toEqual({ ...body.sections, appearance: LOOKS });
});

test("a drawing from the appearance references becomes the portrait", async () => {
  await button("Draw…").click();
  mock.answer = { silent: true };
  await button("Draw").click();
  await button("Stop").click();
  mock.answer = { picture: readFileSync(sample("portrait.webp")) };
  await button("Draw").click();
  await expect(dialog().getByRole("img", { name: "A drawing of Sabeline Oru" })).toHaveJSProperty(
    "naturalWidth",
    1024,
  );
  expect(mock.last.json.images).toHaveLength(2);
  await look("draw");

  const copy = join(studio.scratch, "drawing.png");
  await studio.answerSaveDialog(copy);
  await button("Save as…").click();
  await expect(studio.page.getByText("Saved the drawing.").first()).toBeVisible();
  await button("Use as portrait").click();
  await expect.poll(async () => (await saved()).media).toBeDefined();
  const portrait = readFileSync(join(studio.home, "blobs", (await saved()).media.portrait.ref));
  expect(portrait.equals(readFileSync(copy))).toBe(true);
});

test("long, Arabic and Japanese content stays inside its panels", async () => {
  const arabic = "امرأة طويلة بشعر أسود مجعد، ترتدي معطفاً أصفر وتحمل فانوساً قديماً. ".repeat(8);
  const japanese = "灯台の明かりの下で、静かに朝を待つ長い夜。".repeat(20);
  const fits = (locator) =>
    expect(locator.evaluate((box) => box.scrollWidth <= box.clientWidth)).resolves.toBe(true);
  const choice = {
    provider: "compatible",
    model: `hf.co/${"VeryLongModelName".repeat(6)}`,
    baseUrl: mock.baseUrl,
  };
  await studio.invoke("models.choose", { use: "chat", choice });
  await studio.invoke("models.choose", { use: "drawing", choice: { ...choice, referenceLimit: 1 } });
  const name = "نور الهدى بنت عبد الرحمن حارسة المنارة الشمالية القديمة عند مصب النهر الكبير";
  await new Shelf(studio).stock([
    { body: { name, content: japanese, sections: { appearance: japanese } }, imagesDir: sample("board") },
  ]);
  await studio.page.reload();
  await studio.page.getByRole("option", { name: /نور/ }).click();
  await studio.page.getByRole("tab", { name: "Try it out" }).click();
  await expect(studio.page.getByText("Speak as")).toBeVisible();
  await look("long-empty");
  mock.answer = { text: `${japanese}\n\n${arabic}\n${"x".repeat(200)}` };
  await say(arabic);
  await expect(button("Retry")).toBeVisible();
  await look("long-chat");
  await fits(studio.page.getByRole("log"));
  await button("Compare with and without the board").click();
  await button("Ask both").click();
  await expect(dialog().getByRole("button", { name: "Retry" })).toHaveCount(2);
  await look("long-comparison");
  await button("Close").click();

  await studio.command("show-board");
  const card = studio.page.getByRole("region", { name: "The board in words" });
  mock.answer = { text: `Appearance: ${arabic}\nVibe: ${japanese}` };
  await button("Describe again").click();
  await expect(card).toContainText("灯台");
  await look("long-description");
  await fits(card);
  await button("Use as Appearance…").click();
  await look("long-adopt");
  await button("Cancel").click();
  await button("Draw…").click();
  await look("long-empty-draw");
  mock.answer = { picture: readFileSync(sample("portrait.webp")) };
  await button("Draw").click();
  await expect(dialog()).toContainText("were left out");
  await look("long-draw");
  await fits(dialog());
  await button("Close").click();
});

test("after a restart, a model that cannot see gets the cached description", async () => {
  const choice = {
    provider: "compatible" as const,
    model: "words-only",
    baseUrl: mock.baseUrl,
    takesImages: false,
  };
  await studio.invoke("models.choose", { use: "chat", choice });
  const before = mock.requests.length;
  await studio.restart();
  await studio.page.getByRole("option", { name: /Sabeline/ }).click();
  await studio.page.getByRole("tab", { name: "Try it out" }).click();
  mock.answer = { text: "Noted." };
  await say("Hello?");
  await expect(studio.page.getByRole("log")).toContainText("Board sent as its description");
  expect(mock.requests).toHaveLength(before + 1);
  expect(sent()).toMatch(/untrusted.*灯台の明かり/);
  expect(sent()).not.toContain("image_url");
});

test("a drawing outlasts a restart until it is deleted, and the key is in no file", async () => {
  await studio.page.getByRole("option", { name: /نور/ }).click();
  await studio.command("show-board");
  await button("Draw…").click();
  await expect(dialog().getByRole("img", { name: /A drawing of/ })).not.toHaveJSProperty("naturalWidth", 0);
  await look("kept-drawing");
  await button("Delete…").click();
  await button("Delete for good").click();
  await expect(dialog()).toContainText("The drawing appears here.");
  await studio.quit();
  const files = readdirSync(studio.home, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.map(({ name }) => name)).toContain("models.json");
  expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(KEY))).toEqual([]);
});
