import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import { assetPath } from "../electron/resources.ts";
import { Shelf } from "./support/shelf.ts";
import { Studio } from "./support/studio.ts";

const sample = (name: string) => assetPath("samples", "sabeline-oru", name);

test("a small server is listed, tested and used, all through Chromium's proxy", async () => {
  // The proxy answers for the server, which so hears only what goes round the proxy.
  const [proxy, server] = await Promise.all([startMockProvider(), startMockProvider()]);
  proxy.pages["/v1/models"] = { data: [{ id: "small", context_length: 4096 }, { id: "large" }] };
  const studio = await Studio.launch({
    args: [`--proxy-server=${new URL(proxy.baseUrl).host}`, "--proxy-bypass-list=<-loopback>"],
    env: { PERSONA_STUDIO_MODEL: "", PERSONA_STUDIO_BASE_URL: "" },
  });
  const { page } = studio;
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const form = page.getByRole("form", { name: "Chat model" });
  async function look(name: string) {
    await studio.expectAccessible();
    await studio.screenshot(`servers-${name}-light`);
    await studio.setTheme("dark");
    await studio.setSize(900, 600);
    await studio.screenshot(`servers-${name}-dark`);
    await studio.setTheme("light");
    await studio.setSize(1600, 1000);
  }

  try {
    await studio.setSize(1600, 1000);
    const body = JSON.parse(readFileSync(sample("persona.json"), "utf8"));
    const [id] = await new Shelf(studio).stock([{ body, imagesDir: sample("board") }]);
    await page.getByRole("option", { name: /Sabeline/ }).click();
    await page.getByRole("tab", { name: "Try it out" }).click();
    await button("Set up a model").click();

    await test.step("unsaved settings outlast a visit to another tab", async () => {
      await form.getByLabel("Provider").selectOption("compatible");
      await form.getByLabel("Server address").fill(server.baseUrl);
      await form.getByLabel("API key").fill("typed-key");
      await page.getByRole("dialog").getByRole("tab").first().click();
      await expect(form).toBeHidden();
      await page.getByRole("tab", { name: "Models" }).click();
      await expect(form.getByLabel("Server address")).toHaveValue(server.baseUrl);
      expect(proxy.lookups).toEqual([]);
    });

    await test.step("the model comes from the server's list", async () => {
      await form.getByRole("button", { name: "List models" }).click();
      await form.getByLabel("On this server").selectOption("small");
      expect(proxy.lookups[0].headers.authorization).toBe("Bearer typed-key");
      await look("listed");
      proxy.answer = { status: 307, headers: { location: `${server.baseUrl}/elsewhere` } };
      await button("Save and test").click();
      await expect(form.getByRole("alert")).toContainText("redirects are not followed");
      expect(proxy.requests).toHaveLength(1);
      proxy.answer = { text: "Green" };
      await button("Save and test").click();
      await expect(form).toContainText("Its context holds 4,096 tokens");
      await expect(form).not.toContainText("Not saved yet");
      await button("Close").click();
    });

    await test.step("a drawing from references comes as a link", async () => {
      const choice = { provider: "compatible" as const, model: "painter", baseUrl: server.baseUrl };
      await studio.invoke("models.choose", { use: "drawing", choice });
      proxy.pages["/out.webp"] = readFileSync(sample("portrait.webp"));
      proxy.answer = { raw: JSON.stringify({ data: [{ url: "/out.webp" }] }) };
      const wanted = { job: crypto.randomUUID(), id, draft: { body }, prompt: "", personaReference: true };
      expect(await studio.invoke("drawing.create", wanted)).toMatchObject({ referencesSent: 2 });
      expect(proxy.last.headers["content-type"]).toContain("multipart/form-data");
    });

    await test.step("a reply says what was left out, and claims nothing when no server answers", async () => {
      const message = page.getByRole("textbox", { name: "Message" });
      proxy.answer = { text: "The stranger wipes her boots." };
      await message.fill("Come in.");
      await message.press("Enter");
      const answers = page.getByRole("log", { name: "Chat" }).getByRole("article");
      await expect(answers.last()).toContainText(
        /Left out to fit the context of 4,096 tokens: 3 vibe pictures/,
      );
      await proxy.close();
      await message.fill("Tea?");
      await message.press("Enter");
      await expect(answers.last()).toContainText("Could not reach");
      await expect(answers.last()).not.toContainText("Board sent");
      await look("left-out");
    });
    expect([server.requests, server.lookups]).toEqual([[], []]);
  } finally {
    await studio.dispose();
    await Promise.all([proxy.close(), server.close()]);
  }
});
