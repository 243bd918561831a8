import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { type MockProvider, startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import { body, lookAt } from "./support/models.ts";
import { Shelf } from "./support/shelf.ts";
import { Studio } from "./support/studio.ts";

const KEY = "sk-typed-into-the-window";

let studio: Studio;
let mock: MockProvider;

const button = (name: string) => studio.page.getByRole("button", { name, exact: true });
const look = (name: string) => lookAt(studio, name);

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  mock = await startMockProvider();
  studio = await Studio.launch({
    env: { PERSONA_STUDIO_MODEL: "", PERSONA_STUDIO_BASE_URL: "", PERSONA_STUDIO_TIMEOUT: "90" },
  });
  await studio.setSize(1600, 1000);
  await new Shelf(studio).stock([{ body }]);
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

test("the key is in no file", async () => {
  await studio.quit();
  const files = readdirSync(studio.home, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.map(({ name }) => name)).toContain("models.json");
  expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(KEY))).toEqual([]);
});
