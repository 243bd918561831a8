import { expect, type Locator } from "@playwright/test";
import { editorOf } from "./editor.ts";
import type { Studio } from "./studio.ts";
import { answer, dialogOf } from "./transfer.ts";

export function variantTabs(studio: Studio): Locator {
  return studio.page.getByRole("radiogroup", { name: "Variant" }).locator("label");
}

export function variantTab(studio: Studio, name: string): Locator {
  return studio.page.getByRole("radiogroup", { name: "Variant" }).getByRole("radio", { name, exact: true });
}

export async function addVariant(studio: Studio, name: string): Promise<void> {
  await studio.page.getByRole("button", { name: "Add a variant" }).click();
  await dialogOf(studio).getByRole("textbox").fill(name);
  await answer(studio, "Add");
  await expect(variantTab(studio, name)).toBeChecked();
}

export function blockCard(studio: Studio, label: string): Locator {
  return editorOf(studio).getByRole("group", { name: label, exact: true });
}

export function blockSwitch(studio: Studio, label: string): Locator {
  return editorOf(studio).getByRole("switch", { name: `Send ${label}`, exact: true });
}

/** Opens a button's menu and clicks through it. */
export async function fromMenu(studio: Studio, button: string, ...labels: string[]): Promise<void> {
  await studio.page.getByRole("button", { name: button, exact: true }).click();
  const menu = studio.page.getByRole("menu");
  for (const label of labels) await menu.getByText(label, { exact: true }).click();
  await expect(menu).toHaveCount(0);
}

export function sentText(studio: Studio): Locator {
  return studio.page.getByRole("region", { name: "What the model sees" }).locator("[data-prompt]");
}
