import { join } from "node:path";
import { test as base } from "@playwright/test";
import { appRoot } from "../../electron/resources.ts";
import { Studio } from "./studio.ts";

export { expect } from "@playwright/test";

/** `studio` is a fresh app with an empty library, for that test alone. */
export const test = base.extend<{ studio: Studio }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  studio: async ({}, use, info) => {
    const studio = await Studio.launch();
    await use(studio);
    if (info.status !== info.expectedStatus) {
      await studio.page.screenshot({ path: info.outputPath("failure.png"), timeout: 5_000 }).catch(() => {});
    }
    await studio.dispose();
  },
});

/** The path of a file in `fixtures/samples/`. */
export function sample(path: string): string {
  return join(appRoot, "fixtures", "samples", path);
}
