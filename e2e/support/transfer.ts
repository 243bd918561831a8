import { expect, type Locator } from "@playwright/test";
import type { Studio } from "./studio.ts";

export function shelfRows(studio: Studio): Locator {
  return studio.page.getByRole("listbox", { name: "Personas" }).getByRole("option");
}

export function dialogOf(studio: Studio): Locator {
  return studio.page.getByRole("dialog");
}

export async function answer(studio: Studio, button: string): Promise<void> {
  await dialogOf(studio).getByRole("button", { name: button, exact: true }).click();
}

/** Opens the export dialog on a target, and returns what it says that the export holds. */
export async function planExport(studio: Studio, target: string): Promise<Locator> {
  await studio.command("export");
  await dialogOf(studio).getByRole("radio", { name: target, exact: true }).check();
  return dialogOf(studio).getByRole("region", { name: "What the export holds" });
}

/** Saves the planned export as one file, and returns the steps that the window then shows. */
export async function saveExport(studio: Studio, path: string): Promise<Locator> {
  await studio.answerSaveDialog(path);
  await answer(studio, "Save…");
  const steps = dialogOf(studio).getByRole("list", { name: "Next steps" });
  await expect(steps).toBeVisible();
  return steps;
}
