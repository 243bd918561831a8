import { execFileSync, spawnSync } from "node:child_process";
import { chownSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import manifest from "../../package.json" with { type: "json" };
import { OUT } from "../../scripts/packaging/places.ts";
import { sample } from "../support/test.ts";
import { expectMainJob } from "./main-job.ts";
import { openWindow } from "./open-window.ts";

const NOBODY = 65534;
const succeeds = (command: string) => spawnSync("sh", ["-c", command]).status === 0;
const apt = (...args: string[]) =>
  execFileSync("apt-get", ["-qq", "-y", ...args], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    stdio: "pipe",
  });

test.skip(process.platform !== "linux" || process.getuid?.() !== 0, "Installing needs root on Linux.");

let isOurs = false;
test.beforeAll(() => {
  test.skip(
    succeeds("dpkg-query --list persona-studio | grep ^ii"),
    "This would remove the studio that is installed.",
  );
  const deb = join(OUT, "make/deb/x64", `persona-studio_${manifest.version}_amd64.deb`);
  apt("update");
  isOurs = true;
  apt("install", "--no-install-recommends", deb);
});
test.afterAll(() => void (isOurs && apt("purge", "persona-studio")));

let home = "";
test.beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "studio-user-"));
  chownSync(home, NOBODY, NOBODY);
});
test.afterEach(() => rmSync(home, { recursive: true, force: true }));

/** Someone who is not root, and has no display. */
const asUser = () => ({ uid: NOBODY, gid: NOBODY, cwd: home, env: { HOME: home, PATH: "/usr/bin:/bin" } });
const cli = (args: string[]) => execFileSync("persona-studio", args, { ...asUser(), encoding: "utf8" });

test("the command line does the main job with no display, asks in a terminal, and gives exit codes", async () => {
  await expectMainJob(home, (args) => {
    execFileSync("chown", ["-R", `${NOBODY}`, home]);
    return cli(args);
  });

  mkdirSync(join(home, "empty"));
  const inTerminal = ["--quiet", "--return", "--command", "persona-studio images set", "/dev/null"];
  const asked = execFileSync("script", inTerminal, { ...asUser(), input: "1\nempty\n", encoding: "utf8" });
  expect(asked).toContain("Which persona?");
  const [{ id }] = JSON.parse(cli(["list", "--json"]));
  expect(cli(["images", "status", id])).toContain(join(home, "empty"));

  const statusOf = (...args: string[]) => spawnSync("persona-studio", args, asUser()).status;
  expect([statusOf("--help"), statusOf("show", "nobody"), statusOf("lisst")]).toEqual([0, 1, 2]);
});

const DESKTOP_ENTRY = "/usr/share/applications/persona-studio.desktop";
const STARTS = {
  "persona-studio FILE": () => "persona-studio",
  "the desktop entry": () => /^Exec=(\S+) %U$/m.exec(readFileSync(DESKTOP_ENTRY, "utf8"))[1],
};

for (const [name, program] of Object.entries(STARTS)) {
  test(`${name} opens a card, sandboxed, and commands work beside the window`, async () => {
    test.skip(
      !succeeds("unshare --pid --net --fork true"),
      "This kernel gives Chromium's sandbox no namespaces.",
    );
    const card = join(home, "card.png");
    copyFileSync(sample("rolecall/twin-card.png"), card);
    const { browser, page, close } = await openWindow("xvfb-run", ["-a", program(), card], asUser());
    try {
      const portrait = page.locator('img[src*="/thumbnail/"]').first();
      await expect.poll(() => portrait.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
      cli(["new", "From the terminal"]);
      await expect(page.getByRole("option", { name: /From the terminal/ })).toBeVisible();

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
  });
}
