import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { builtPath } from "../../electron/resources.ts";

/** `user` is a SillyTavern user's folder, into which a package has installed the extension. */
export function expectExtensionIn(user: string): void {
  const folder = join(user, "extensions", "persona-studio");
  expect(readdirSync(folder)).toEqual(readdirSync(builtPath("sillytavern-extension")));
  const { js } = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  expect(readFileSync(join(folder, js), "utf8")).toContain("persona-variant");
}
