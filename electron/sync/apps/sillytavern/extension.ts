/** Puts our extension into one user's folder, and takes it out. */
import { existsSync } from "node:fs";
import { readFile, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isEqual } from "es-toolkit";
import { sha256 } from "../../../../codecs/carriers/bytes.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { MAILBOX } from "../../../../sillytavern-extension/protocol/messages.ts";
import { ifMissing, writeDurably } from "../../../files/durable-files.ts";
import { withLock } from "../../../files/lock.ts";
import { builtPath } from "../../../resources.ts";
import type { Companion } from "../../adapter.ts";
import { areExtensionsOff } from "./install.ts";
import { changeIndex } from "./mailbox.ts";
import { readSettingsFile } from "./settings-file.ts";
import { giveBack, INSTALL_LOCK } from "./write-install.ts";

const NAME = "persona-studio";
const FOLDER = join("extensions", NAME);
const MANIFEST = "manifest.json";
/** The manifest is written last, so an install that was cut off is none. */
const FILES = ["index.js", "style.css", MANIFEST];

export const hasExtension = (folder: string): boolean => existsSync(join(folder, FOLDER, MANIFEST));

const shipped = (): Promise<Buffer[]> =>
  Promise.all(FILES.map((name) => readFile(builtPath(join("sillytavern-extension", name)))));
const buildOf = (files: Buffer[]): string => sha256(Buffer.concat(files));

async function whyNotRunning(folder: string, build: string): Promise<string | undefined> {
  if (await areExtensionsOff(folder))
    return "SillyTavern loads no extensions. Set extensions.enabled to true in its config.yaml, and restart it.";
  const { state, disabled } = await readSettingsFile(folder);
  if (disabled.includes(`third-party/${NAME}`))
    return "It is switched off. Switch it on in SillyTavern, under Manage extensions.";
  return state.build === build ? undefined : "Open or reload SillyTavern's page, so that it starts.";
}

export const extension: Companion = {
  label: "The SillyTavern extension",
  purpose:
    "It lets changes reach SillyTavern while it runs, and adds a menu for switching blocks and variants from the chat.",

  async state({ place }) {
    if (!hasExtension(place)) return { state: "absent" };
    const ours = await shipped();
    const there = await Promise.all(
      FILES.map((name) => readFile(join(place, FOLDER, name)).catch(ifMissing)),
    );
    if (!isEqual(ours, there)) return { state: "outdated" };
    return { state: "current", advice: await whyNotRunning(place, buildOf(ours)) };
  },

  async install({ place }) {
    // Fails for a folder that has moved, which would otherwise be made again.
    await readSettingsFile(place);
    if (basename(place) === "public" && existsSync(join(place, "script.js")))
      throw new StudioError("refused", "This SillyTavern is too old for the extension. Update it first.");
    const files = await shipped();
    await withLock(join(place, INSTALL_LOCK), async () => {
      await changeIndex(place, (index) => Object.assign(index, { build: buildOf(files) }));
      for (const [index, name] of FILES.entries())
        await writeDurably(join(place, FOLDER, name), files[index] as Buffer);
      await giveBack(
        place,
        await stat(place),
        FILES.map((name) => join(FOLDER, name)),
      );
    });
  },

  remove: ({ place }) =>
    withLock(join(place, INSTALL_LOCK), async () => {
      for (const path of [FOLDER, MAILBOX])
        await rm(join(place, path), { recursive: true, force: true, maxRetries: 3 });
    }),
};
