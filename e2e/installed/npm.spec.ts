import { execSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { appRoot } from "../../electron/resources.ts";
import { expectMainJob } from "./main-job.ts";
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

    await expectMainJob(folder, (args) => shell([bin, ...args].map((word) => `"${word}"`).join(" ")));

    const { page, close } = await openWindow(`"${bin}"`, ["open"], { ...inFolder(), shell: true });
    try {
      await expect(page.getByRole("option", { name: /Tobiah Quill/ })).toBeVisible();
    } finally {
      expect(await close()).toBe(0);
    }
  });
}
