import { expect, type Locator } from "@playwright/test";
import { platformOf, TARGETS } from "../../codecs/registry.ts";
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

export async function chooseDestination(studio: Studio, destination: string): Promise<void> {
  await dialogOf(studio)
    .getByRole("radio", { name: new RegExp(`^${destination} `) })
    .check();
}

/** Goes to a file of the open export dialog, by way of its destination and app. */
export async function chooseTarget(studio: Studio, label: string): Promise<void> {
  const radio = (name: string): Locator => dialogOf(studio).getByRole("radio", { name, exact: true });
  await dialogOf(studio).getByRole("radio").first().waitFor();
  // A lorebook's dialog has one list.
  if (!(await dialogOf(studio).getByRole("radiogroup", { name: "Where is it going?" }).count()))
    return radio(label).check();
  const target = TARGETS.find((each) => each.label === label);
  const app = label === "Original file" ? "As it came" : target && platformOf(target).label;
  if (!app || app === "Persona Studio") {
    await chooseDestination(studio, label === "Plain text" ? "A paste box" : "A friend");
    return radio(label).check();
  }
  await chooseDestination(studio, "An app");
  await radio(app).check();
  if (await radio(label).count()) await radio(label).check();
  await expect(dialogOf(studio).getByRole("heading", { name: label, exact: true })).toBeVisible();
}

/** Opens the export dialog on a target, and returns what it says that the export holds. */
export async function planExport(studio: Studio, target: string): Promise<Locator> {
  await studio.command("export");
  await chooseTarget(studio, target);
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
