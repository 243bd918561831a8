import { execFileSync, spawnSync } from "node:child_process";
import { chownSync, copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import manifest from "../../package.json" with { type: "json" };
import { OUT } from "../../scripts/packaging/places.ts";
import { sample } from "../support/test.ts";
import { openWindow } from "./open-window.ts";

const NOBODY = 65534;
const succeeds = (command: string) => spawnSync("sh", ["-c", command]).status === 0;
const apt = (...args: string[]) =>
  execFileSync("apt-get", ["-qq", "-y", ...args], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    stdio: "pipe",
  });

test("the .deb installs, and runs sandboxed for a user who is not root", async () => {
  test.skip(process.platform !== "linux" || process.getuid?.() !== 0, "Installing needs root on Linux.");
  test.skip(
    succeeds("dpkg-query --list persona-studio | grep ^ii"),
    "This would remove the studio that is installed.",
  );
  test.skip(
    !succeeds("unshare --pid --net --fork true"),
    "This kernel gives Chromium's sandbox no namespaces.",
  );

  const home = mkdtempSync(join(tmpdir(), "studio-user-"));
  const card = join(home, "card.png");
  copyFileSync(sample("rolecall/twin-card.png"), card);
  chownSync(home, NOBODY, NOBODY);
  apt("update");
  apt(
    "install",
    "--no-install-recommends",
    join(OUT, "make/deb/x64", `persona-studio_${manifest.version}_amd64.deb`),
  );
  try {
    const asUser = { uid: NOBODY, gid: NOBODY, cwd: home, env: { HOME: home, PATH: "/usr/bin:/bin" } };
    const { browser, page, close } = await openWindow("xvfb-run", ["-a", "persona-studio", card], asUser);
    try {
      const portrait = page.locator('img[src*="/thumbnail/"]').first();
      await expect.poll(() => portrait.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

      const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
      const status = readFileSync(
        `/proc/${processInfo.find(({ type }) => type === "renderer")?.id}/status`,
        "utf8",
      );
      expect(status).toMatch(new RegExp(`^Uid:\\s+${NOBODY}`, "m"));
      expect(status, "a system call filter").toMatch(/^Seccomp:\s+2$/m);
      expect(status, "a process namespace of its own").toMatch(/^NSpid:\s+\d+\s+\d+/m);
    } finally {
      expect(await close()).toBe(0);
    }
  } finally {
    apt("purge", "persona-studio");
    rmSync(home, { recursive: true, force: true });
  }
});
