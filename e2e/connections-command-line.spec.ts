import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { builtPath } from "../electron/resources.ts";
import { runCli } from "./support/cli.ts";
import { ACCOUNT, type App, lumiverse, marinara } from "./support/connections.ts";

let home: string;
let apps: Record<string, App>;
test.beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), "connections-"));
  apps = { lumiverse: await lumiverse(), marinara: await marinara() };
});
test.afterEach(() => {
  for (const { server } of Object.values(apps)) server.close();
  rmSync(home, { recursive: true });
});

async function json(...args) {
  const env = { PERSONA_STUDIO_APP_PASSWORD: ACCOUNT.password };
  const { code, stdout, stderr } = await runCli(home, [...args, "--json"], env);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}
const outcomes = async (...flags) => (await json("sync", ...flags)).map(({ outcome }) => outcome);

test("a persona is pulled from one app, linked to another, and a conflict is settled", async () => {
  await apps.marinara.add({ name: "Ash", description: "I row the ferry at dusk." });
  const first = await json("connect", "Marinara", apps.marinara.server.url);
  const second = await json("connect", "lumiverse", apps.lumiverse.server.url, "--user", ACCOUNT.user);
  expect(await json("connections")).toMatchObject([second, { app: "marinara", place: first.place }]);
  const [{ id }] = await json("pull", first.id.slice(0, 8));
  await json("link", id, "--to", "lumiverse");
  expect([await outcomes("--dry-run"), await apps.lumiverse.list()]).toEqual([["sent", "same"], []]);
  await json("sync");

  await apps.marinara.retype("Ash", "dusk", "dawn");
  await json("set", id, "content=I row the ferry at noon.");
  expect(await json("sync", "marinara")).toMatchObject([
    { connection: first.id, id, outcome: "conflict", conflicts: ["content"] },
  ]);
  await json("sync", "--prefer", "app");
  expect(await apps.lumiverse.textOf("Ash")).toBe("I row the ferry at dawn.");

  await json("disconnect", "marinara");
  apps.lumiverse.server.close();
  const { code, stderr } = await runCli(home, ["sync"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("Is it running?")]);
  expect(await apps.marinara.list()).toHaveLength(1);
});

test("sync --watch passes on edits from here and from an app until it is interrupted", async () => {
  const { id } = await json("new", "Ash", "content=I row.");
  for (const [app, { server }] of Object.entries(apps)) {
    await json("connect", app, server.url, "--user", ACCOUNT.user);
    await json("link", id, "--to", app);
  }
  const watcher = spawn(process.execPath, [builtPath("cli.js"), "sync", "--watch"], {
    env: { ...process.env, PERSONA_STUDIO_HOME: home },
    stdio: "ignore",
  });
  const inMarinara = () => expect.poll(() => apps.marinara.textOf("Ash"), { timeout: 30_000 });
  try {
    await inMarinara().toBe("I row.");
    await json("set", id, "content=I row at dusk.");
    await inMarinara().toBe("I row at dusk.");
    await apps.lumiverse.retype("Ash", "dusk", "dawn");
    await inMarinara().toBe("I row at dawn.");
  } finally {
    watcher.kill("SIGINT");
  }
  expect(await once(watcher, "exit")).toEqual([0, null]);
});
