import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { appRoot } from "../../electron/resources.ts";
import { runCli } from "../support/cli.ts";
import { sample } from "../support/test.ts";
import { openWindow } from "./open-window.ts";

test.skip(process.platform === "win32", "Windows has no signals.");

// A terminal signals the whole group, which a negative number names.
const ENDINGS = {
  "Ctrl+C": (pid) => process.kill(-pid, "SIGINT"),
  "closing the terminal": (pid) => process.kill(-pid, "SIGHUP"),
  SIGTERM: (pid) => process.kill(pid, "SIGTERM"),
  SIGKILL: (pid) => process.kill(pid, "SIGKILL"),
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`ending npm start by ${name} ends the app, which saves first`, async () => {
    const home = mkdtempSync(join(tmpdir(), "studio-start-"));
    const { child, page } = await openWindow("npm", ["start", "--", sample("rolecall/twin-card.png")], {
      cwd: appRoot,
      env: { ...process.env, PERSONA_STUDIO_HOME: home },
      detached: true,
    });
    try {
      // A tag that is not entered yet is saved by closing, and never by the autosave.
      await page.getByLabel("Tags", { exact: true }).last().pressSequentially("last-words");
      // Every process that npm started holds its output open.
      const allEnded = once(child, "close");
      end(child.pid);
      await allEnded;
      const [persona] = JSON.parse((await runCli(home, ["list", "--json"])).stdout);
      expect(persona.tags).toContain("last-words");
    } finally {
      await page.close().catch(() => {});
      rmSync(home, { recursive: true, force: true });
    }
  });
}
