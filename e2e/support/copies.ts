import { join } from "node:path";
import type { Studio } from "./studio.ts";
import { answer, planExport, saveExport } from "./transfer.ts";

export const ASH = {
  name: "Ash Verrin",
  content: "{{user}} runs the night ferry across the sound.",
  sections: {
    appearance: "A grey oilskin coat hangs to her knees. Her hair is cropped short.",
    personality: "She is slow to trust a stranger. She never forgets a debt.",
    history: "She was born on a coal barge. She left it at twelve.",
  },
};

/** Exports the open persona through the window, and gives the file's path. */
export async function exportAs(studio: Studio, target: string, fileName: string): Promise<string> {
  const path = join(studio.scratch, fileName);
  await planExport(studio, target);
  await saveExport(studio, path);
  await answer(studio, "Done");
  return path;
}

/** Checks the screen with axe, and pictures it: light in the smallest window, and dark in a usual one. */
export async function inspect(studio: Studio, name: string): Promise<void> {
  await studio.setSize(900, 600);
  await studio.expectAccessible();
  await studio.screenshot(`${name}-light`);
  await studio.setSize(1280, 800);
  await studio.setTheme("dark");
  await studio.screenshot(`${name}-dark`);
}
