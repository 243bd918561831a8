import { readFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import type { MockProvider } from "../../electron/llm/testing/mock-provider.ts";
import { assetPath } from "../../electron/resources.ts";
import type { ModelChoice } from "../../shared/llm/providers.ts";
import { Shelf } from "./shelf.ts";
import { Studio } from "./studio.ts";

export const sabeline = (...path: string[]): string => assetPath("samples", "sabeline-oru", ...path);
export const body = JSON.parse(readFileSync(sabeline("persona.json"), "utf8"));

export const ARABIC = "امرأة طويلة بشعر أسود مجعد، ترتدي معطفاً أصفر وتحمل فانوساً قديماً. ".repeat(8);
export const JAPANESE = "灯台の明かりの下で、静かに朝を待つ長い夜。".repeat(20);

/** A studio with Sabeline and her board open, and these models chosen. */
export async function launchWith(
  models: { chat?: ModelChoice; drawing?: ModelChoice },
  more: object = {},
): Promise<{ studio: Studio; id: string }> {
  const studio = await Studio.launch({ env: { PERSONA_STUDIO_MODEL: "", PERSONA_STUDIO_BASE_URL: "" } });
  await studio.setSize(1600, 1000);
  for (const use of ["chat", "drawing"] as const) {
    await studio.invoke("models.choose", { use, choice: models[use], key: "sk-for-the-mock" });
  }
  const [id = ""] = await new Shelf(studio).stock([{ body, imagesDir: sabeline("board"), ...more }]);
  // Built ahead, and by the faster native sharp, so that no journey waits for it.
  await studio.cli("images", "status", id);
  await studio.page.getByRole("option", { name: /Sabeline/ }).click();
  await studio.page.getByRole("tab", { name: "Try it out" }).waitFor();
  return { studio, id };
}

export const servedBy = ({ baseUrl }: MockProvider, model = "llava:13b"): ModelChoice => ({
  provider: "compatible",
  model,
  baseUrl,
});

/** Opens a persona whose name, text and models' names are too long for any panel. */
export async function openUnwieldy(studio: Studio, mock: MockProvider): Promise<void> {
  const choice = servedBy(mock, `hf.co/${"VeryLongModelName".repeat(6)}`);
  await studio.invoke("models.choose", { use: "chat", choice });
  await studio.invoke("models.choose", { use: "drawing", choice: { ...choice, referenceLimit: 1 } });
  const name = "نور الهدى بنت عبد الرحمن حارسة المنارة الشمالية القديمة عند مصب النهر الكبير";
  await new Shelf(studio).stock([
    { body: { name, content: JAPANESE, sections: { appearance: JAPANESE } }, imagesDir: sabeline("board") },
  ]);
  await studio.page.reload();
  await studio.page.getByRole("option", { name: /نور/ }).click();
  await expect(studio.page.getByRole("textbox", { name: "Name", exact: true })).toHaveValue(name);
}

export async function expectToFit(box: Locator): Promise<void> {
  expect(await box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth)).toBe(true);
}

export async function lookAt(studio: Studio, name: string): Promise<void> {
  await studio.expectAccessible();
  await studio.screenshot(`models-${name}-light`);
  await studio.setTheme("dark");
  await studio.setSize(900, 600);
  await studio.screenshot(`models-${name}-dark`);
  await studio.setSize(1600, 1000);
}

export async function say({ page }: Studio, text: string): Promise<void> {
  const message = page.getByRole("textbox", { name: "Message" });
  await message.fill(text);
  await message.press("Enter");
}
