import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { appRoot, assetPath } from "../../electron/resources.ts";
import { sampleInstall } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { sample } from "../support/test.ts";
import { expectExtensionIn } from "./extension.ts";
import { openWindow } from "./open-window.ts";

let folder = "";
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "studio-npm-"));
  writeFileSync(join(folder, "package.json"), "{}");
});
test.afterEach(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));

function inFolder() {
  // Without what `npm run` has set, which would lead npm and the shell back to the checkout.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|config_local)|path$)/i.test(name),
  );
  const PATH = process.env.PATH?.replaceAll(appRoot, folder);
  return {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), PATH, PERSONA_STUDIO_HOME: join(folder, "home") },
  };
}

const shell = (command: string) =>
  execSync(command, { ...inFolder(), encoding: "utf8", stdio: "pipe" }).trim();

const SOURCES = {
  "the packed tarball": () => `./${shell(`npm pack --silent "${appRoot}"`).split("\n").at(-1)}`,
  "a git URL": () => `git+${pathToFileURL(appRoot)}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installing ${name} gives a working persona-studio`, async () => {
    shell(`npm install --prefer-offline "${source()}"`);
    const bin = join(folder, "node_modules", ".bin", "persona-studio");

    const converted = shell(
      `"${bin}" convert "${sample("rolecall/twin-card.json")}" --to card-png --out cards --json`,
    );
    const [card] = JSON.parse(converted).files;
    expect(PNG.sync.read(readFileSync(resolve(folder, card)))).toMatchObject({ width: 512, height: 768 });

    cpSync(assetPath("samples", "sabeline-oru", "board"), join(folder, "board"), { recursive: true });
    const { files } = JSON.parse(shell(`"${bin}" images status --dir board --json`));
    const clip = files.find((file) => file.name.endsWith(".mp4"));
    expect(clip.status).toBe("loaded");
    expect(clip.timestamps).toHaveLength(10);

    const tavern = await sampleInstall(join(folder, "SillyTavern"));
    shell(`"${bin}" connect sillytavern "${tavern.root}"`);
    shell(`"${bin}" extension install sillytavern`);
    expectExtensionIn(tavern.user);

    const { page, close } = await openWindow(`"${bin}"`, ["open"], { ...inFolder(), shell: true });
    try {
      await expect(page.getByRole("main")).toContainText("sample");
    } finally {
      expect(await close()).toBe(0);
    }
  });
}
