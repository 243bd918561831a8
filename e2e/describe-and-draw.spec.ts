import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { type Answer, type MockProvider, startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import {
  ARABIC,
  body,
  expectToFit,
  JAPANESE,
  launchWith,
  lookAt,
  openUnwieldy,
  sabeline,
  say,
  servedBy,
} from "./support/models.ts";
import type { Studio } from "./support/studio.ts";

const LOOKS =
  "A tall woman with a cloud of black curls, gold hoops and a yellow oilskin over a striped jumper.";
const MOOD = "Lamplit and patient: long nights at sea that end in a safe morning.";

let studio: Studio;
let mock: MockProvider;
let id: string;

const button = (name: string) => studio.page.getByRole("button", { name, exact: true });
const dialog = () => studio.page.getByRole("dialog");
const sent = () => mock.last.raw.toString();
const look = (name: string) => lookAt(studio, name);
const saved = async () => (await studio.invoke("persona.load", { id })).draft.body;

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  mock = await startMockProvider();
  ({ studio, id } = await launchWith({
    chat: servedBy(mock),
    drawing: { provider: "xai", model: "grok-imagine-image", baseUrl: mock.baseUrl },
  }));
});

test.afterAll(async () => {
  await studio.dispose();
  await mock.close();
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
  await expect(button("Stop")).toBeVisible();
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

test("describing can be stopped, and an earlier description comes back", async () => {
  const card = studio.page.getByRole("region", { name: "The board in words" });
  mock.answer = { text: "Appearance: Half a\nVibe: Half", end: "hang" };
  const asked = mock.requests.length;
  await button("Describe again").dblclick();
  await expect.poll(() => mock.requests.length).toBe(asked + 1);
  await button("Stop").click();
  await expect(button("Describe again")).toBeVisible();
  await expect(card).toContainText(MOOD);

  mock.answer = { text: "Appearance: A hat.\nVibe: Damp." };
  await button("Describe again").click();
  await button("All 2 descriptions…").click();
  await look("earlier");
  await button("Use this one").click();
  await expect(card).toContainText(MOOD);
});

test("a drawing from the appearance references becomes the portrait", async () => {
  await button("Draw…").dblclick({ delay: 50 });
  mock.answer = { silent: true };
  const asked = mock.requests.length;
  await button("Draw").dblclick();
  // The references are the first work of the picture process, which has yet to start.
  await expect.poll(() => mock.requests.length, { timeout: 90_000 }).toBe(asked + 1);
  await button("Stop").click();
  mock.answer = { picture: readFileSync(sabeline("portrait.webp")) };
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
  await openUnwieldy(studio, mock);
  await studio.command("show-board");
  const card = studio.page.getByRole("region", { name: "The board in words" });
  mock.answer = { text: `Appearance: ${ARABIC}\nVibe: ${JAPANESE}` };
  await button("Describe again").click();
  await expect(card).toContainText("灯台");
  await look("long-description");
  await expectToFit(card);
  await button("Use as Appearance…").click();
  await look("long-adopt");
  await button("Cancel").click();
  await button("Draw…").click();
  mock.answer = { picture: readFileSync(sabeline("portrait.webp")) };
  await button("Draw").click();
  await expect(dialog()).toContainText("were left out");
  await look("long-draw");
  await expectToFit(dialog());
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
  await say(studio, "Hello?");
  await expect(studio.page.getByRole("log")).toContainText("Board sent as its description");
  expect(mock.requests).toHaveLength(before + 1);
  expect(sent()).toMatch(/untrusted.*灯台の明かり/);
  expect(sent()).not.toContain("image_url");
});

test("a drawing outlasts a restart until it is deleted", async () => {
  await studio.page.getByRole("option", { name: /نور/ }).click();
  await studio.command("show-board");
  await button("Draw…").click();
  await expect(dialog().getByRole("img", { name: /A drawing of/ })).not.toHaveJSProperty("naturalWidth", 0);
  await look("kept-drawing");
  await button("Delete…").click();
  await button("Delete for good").click();
  await expect(dialog()).toContainText("The drawing appears here.");
});
