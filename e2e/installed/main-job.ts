import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { assetPath } from "../../electron/resources.ts";
import { sampleInstall } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { sample } from "../support/test.ts";
import { expectExtensionIn } from "./extension.ts";

const QUIRK = "Counts stairs aloud.";

/**
 * Takes an installed command line through import, edit, export with a picture, a clip, a sync and the extension.
 * `run` runs it in `folder`, gives what it printed, and throws if it fails.
 */
export async function expectMainJob(folder: string, run: (args: string[]) => string): Promise<void> {
  const json = (...args: string[]) => JSON.parse(run([...args, "--json"]));
  cpSync(sample("rolecall/twin-card.json"), join(folder, "my card.json"));
  cpSync(assetPath("samples", "sabeline-oru", "board"), join(folder, "board"), { recursive: true });
  const tavern = await sampleInstall(join(folder, "SillyTavern"));

  const [{ id }] = json("import", "my card.json")[0].personas;
  json("set", id, `sections.quirks=${QUIRK}`);
  const [card] = json("export", id, "--to", "card-png", "--out", "cards").files;
  expect(PNG.sync.read(readFileSync(resolve(folder, card)))).toMatchObject({ width: 512, height: 768 });
  expect(json("inspect", card)[0].personas[0].body.sections.quirks).toBe(QUIRK);

  const clip = json("images", "status", "--dir", "board").files.find(({ name }) => name.endsWith(".mp4"));
  expect(clip.status).toBe("loaded");
  expect(clip.timestamps).toHaveLength(10);

  json("connect", "sillytavern", tavern.root);
  json("link", id, "--to", "sillytavern");
  json("sync");
  expect(JSON.stringify(tavern.settings().power_user.persona_descriptions)).toContain(QUIRK);
  json("extension", "install", "sillytavern");
  expectExtensionIn(tavern.user);
}
