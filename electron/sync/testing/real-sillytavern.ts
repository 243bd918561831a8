/** The real SillyTavern that `e2e/sillytavern/contract-set-up.ts` started, worked through its open tab. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { onTestFinished } from "vitest";
import { playerIn } from "../../../e2e/sillytavern/player.ts";

export async function realSillyTavern() {
  const { SILLYTAVERN_BROWSER, SILLYTAVERN_FOLDER: folder } = process.env;
  const browser = await chromium.connectOverCDP(SILLYTAVERN_BROWSER);
  onTestFinished(() => browser.close());
  const player = playerIn(browser.contexts()[0].pages()[0]);
  const avatar = (key) => join(folder, "User Avatars", key);
  const pictureOf = (key) => (existsSync(avatar(key)) ? readFileSync(avatar(key), "base64") : null);
  return {
    ...player,
    place: folder,
    list: async () => (await player.list()).map((persona) => ({ ...persona, picture: pictureOf(persona.key) })),
    /** SillyTavern encodes an upload anew. */
    keptPicture: (key) => readFileSync(avatar(key)),
  };
}
