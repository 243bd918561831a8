import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../../../e2e/support/listener.ts";
import { scratchFolder } from "../../../library/testing/scratch-library.ts";
import { assertStopped, findUserFolders, isServerCommand, namesPlace } from "./install.ts";
import { sampleInstall } from "./testing/sample-install.ts";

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
  for (const path of [root, join(root, "data"), user, join(user, "settings.json")])
    expect(await findUserFolders(path)).toEqual([user]);
  await expect(findUserFolders(scratchFolder())).rejects.toThrow("no SillyTavern data");
});

test("the configured data root outranks a data folder that was left behind", async () => {
  const { root, user } = await sampleInstall(scratchFolder());
  writeFileSync(join(root, "config.yaml"), "dataRoot: ./moved\n", { flag: "a" });
  // Under Docker, the root may be a path that only the container has.
  expect(await findUserFolders(root)).toEqual([user]);
  cpSync(join(root, "data"), join(root, "moved"), { recursive: true });
  expect(await findUserFolders(root)).toEqual([join(root, "moved", "default-user")]);
});

test("a data root outside the install is still guarded by the install's port", async () => {
  const { root, setPort } = await sampleInstall(scratchFolder());
  const away = join(scratchFolder(), "far", "data");
  cpSync(join(root, "data"), away, { recursive: true });
  const server = await listen();
  onTestFinished(server.close);
  setPort(server.host.split(":")[1]);
  writeFileSync(join(root, "config.yaml"), `dataRoot: ${away}\n`, { flag: "a" });
  const [user] = await findUserFolders(root);
  expect(user).toBe(join(away, "default-user"));
  await expect(assertStopped(user)).rejects.toThrow("answers");
});

test("a broken configuration is named", async () => {
  const { root, user } = await sampleInstall(scratchFolder());
  writeFileSync(join(root, "config.yaml"), "whitelist: [\n", { flag: "a" });
  await expect(assertStopped(user)).rejects.toThrow(/config\.yaml cannot be read.*line/);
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

test.each([
  ['node "c:\\users\\zoë\\tavern\\server.js"', true],
  ["node server.js --dataRoot C:/Users/Zoë/Tavern", true],
  ['node "C:\\Users\\Zoë\\Tavern2\\server.js"', false],
])("on Windows, %s names the install: %s", (line, names) =>
  expect(namesPlace(line, "C:\\Users\\Zoë\\Tavern", "win32")).toBe(names),
);
