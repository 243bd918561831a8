import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../e2e/support/listener.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { assertStopped, findUserFolders, isServerCommand } from "./sillytavern-install.ts";
import { sampleInstall } from "./testing/sillytavern-install.ts";

/** A process that looks like SillyTavern from outside, and listens nowhere. */
async function startLookalike(cwd, ...args) {
  writeFileSync(join(cwd, "server.js"), "console.log('up'); process.stdin.resume();");
  const child = spawn(process.execPath, ["server.js", ...args], { cwd });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  await once(child.stdout, "data");
}

test("the user is found from the install, its data root or the user's own folder", async () => {
  const { root, user } = await sampleInstall(scratchFolder());
  for (const path of [root, join(root, "data"), user]) expect(await findUserFolders(path)).toEqual([user]);
  await expect(findUserFolders(scratchFolder())).rejects.toThrow("no SillyTavern data");
});

test("an install is running while its port answers, in Docker's layout too", async () => {
  const { root, user, setPort } = await sampleInstall(scratchFolder());
  await assertStopped(user);
  const server = await listen();
  onTestFinished(server.close);
  const port = server.host.split(":")[1];
  setPort(port);
  await expect(assertStopped(user)).rejects.toThrow(`port ${port} answers`);
  mkdirSync(join(root, "config"));
  renameSync(join(root, "config.yaml"), join(root, "config", "config.yaml"));
  await expect(assertStopped(user)).rejects.toThrow(`port ${port} answers`);
});

test("a server on another port counts only for the data that it names", async () => {
  const [used, other] = [await sampleInstall(scratchFolder()), await sampleInstall(scratchFolder())];
  await startLookalike(scratchFolder(), "--dataRoot", join(used.root, "data"));
  await expect(assertStopped(used.user)).rejects.toThrow("is running");
  await assertStopped(other.user);
});

test.runIf(process.platform === "linux")(
  "a server is known by its folder, and by its configured data root",
  async () => {
    const [home, away] = [await sampleInstall(scratchFolder()), await sampleInstall(scratchFolder())];
    writeFileSync(join(home.root, "config.yaml"), `dataRoot: ${join(away.root, "data")}\n`, { flag: "a" });
    await startLookalike(home.root);
    for (const { user } of [home, away]) await expect(assertStopped(user)).rejects.toThrow("is running");
  },
);

test.each([
  ["node server.js --port 9000", true],
  ['"C:\\Program Files\\nodejs\\node.exe" "C:\\Silly Tavern\\server.js"', true],
  ["node /usr/local/bin/sillytavern", true],
  ["bun run server.js", true],
  ["node /usr/bin/persona-studio send-to-sillytavern 3f --install /opt/SillyTavern", false],
  ["vim /opt/SillyTavern/server.js", false],
])("%s is a server: %s", (line, isServer) => expect(isServerCommand(line)).toBe(isServer));
