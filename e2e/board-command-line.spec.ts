import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { boardSettings } from "../electron/board/board-settings.ts";
import { writeFolder } from "../electron/board/testing/media.ts";
import { centres, readSheet } from "../electron/board/testing/read-sheet.ts";
import { stuckTools } from "../electron/board/testing/stuck-tools.ts";
import { Library } from "../electron/library/library.ts";
import { builtPath } from "../electron/resources.ts";
import { runCli } from "./support/cli.ts";

let root: string;
let home: string;
let folder: string;
let library: Library;
let id: string;

test.beforeEach(async () => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "images-")));
  home = join(root, "home");
  const files = { "appearance/face.jpg": "small.jpg", "song.mp4": "audio-only.mp4", "walk.mp4": "h264.mp4" };
  folder = await writeFolder(join(root, "my board"), files);
  library = await Library.open(home);
  [, id] = await library.add(["Bram", "Wren"].map((name) => ({ body: { name, content: "" } })));
});
test.afterEach(() => rmSync(root, { recursive: true, force: true }));

const images = (...args: string[]) => runCli(home, ["images", ...args]);

test("images status --dir reports every file, with no ffmpeg on the PATH", async () => {
  const { code, stdout } = await runCli(home, ["images", "status", "--dir", folder, "--json"], { PATH: "" });
  const { files, ...board } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(board).toMatchObject({
    encodedBytes: files[0].encodedBytes + files[2].encodedBytes,
    description: null,
  });
  expect(files).toMatchObject([
    { name: "face.jpg", role: "appearance", kind: "image", status: "loaded", width: 320, height: 180 },
    { name: "song.mp4", role: "vibe", status: "error", reason: expect.stringContaining("audio"), path: null },
    {
      name: "walk.mp4",
      kind: "video",
      status: "loaded",
      timestamps: centres(180).map((frame) => frame / 30),
    },
  ]);
  expect(await readSheet(files[2].path)).toEqual(centres(180));
});

test("images set, status and clear follow one persona", async () => {
  expect((await images("set", id.slice(0, 8), folder)).stdout).toContain("3 of 8 slots");
  expect(await images("set", id, join(root, "gone"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("missing"),
  });
  expect(JSON.parse((await images("status", id, "--json")).stdout).directory).toBe(folder);
  expect((await images("clear", id)).code).toBe(0);
  expect(JSON.parse((await images("status", id, "--json")).stdout)).toMatchObject({
    directory: null,
    files: [],
  });
});

test("images add, use, leave-out and reset arrange the board", async () => {
  await images("set", id, folder);
  const loose = await writeFolder(join(root, "loose"), { "coat.png": "alpha.png" });
  await images("add", id, join(loose, "coat.png"), "--role", "appearance");
  await images("leave-out", id, "song.mp4");
  const { stdout } = await images("use", id, "walk.mp4", "--role", "appearance", "--position", "2", "--json");
  expect(JSON.parse(stdout).files.map(({ key, role, code }) => [key, code ?? role])).toEqual([
    ["appearance/coat.png", "appearance"],
    ["walk.mp4", "appearance"],
    ["appearance/face.jpg", "appearance"],
    ["song.mp4", "left_out"],
  ]);
  expect((await images("use", id, "walk.mp4", "--position", "first")).code).toBe(2);
  expect((await images("add", id, join(loose, "gone.png"))).code).toBe(1);
  expect((await images("reset", id)).stdout).toContain("4 of 8 slots");
});

test("a wrong call exits 2, and a missing folder 1", async () => {
  for (const args of [["status"], ["status", id, "--dir", folder], ["set", id], ["clear"]]) {
    expect((await images(...args)).code, args.join(" ")).toBe(2);
  }
  const { code, stdout } = await images("status", "--dir", join(root, "gone"), "--json");
  expect([code, JSON.parse(stdout).error]).toEqual([1, expect.stringContaining("missing")]);
});

test("in a terminal, images set asks for what is missing", async () => {
  test.skip(process.platform !== "linux", "The terminal comes from util-linux's script.");
  const env = { ...process.env, PERSONA_STUDIO_HOME: home, NODE: process.execPath, CLI: builtPath("cli.js") };
  const terminal = spawn("script", ["-qec", '"$NODE" "$CLI" images set', "/dev/null"], { env });
  let screen = "";
  terminal.stdout.on("data", (text) => (screen += text));
  const exit = once(terminal, "exit");
  for (const [question, answer] of [
    ["Which persona?", "wre"],
    ["Which persona?", "1"],
    ["Image folder:", join(root, "gone")],
    ["The folder is missing", `'${folder}' `],
  ]) {
    await expect.poll(() => screen).toContain(question);
    screen = "";
    terminal.stdin.write(`${answer}\n`);
  }
  expect(await exit).toEqual([0, null]);
  expect((await library.get(id)).imagesDir).toBe(folder);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const)
  test(`ffmpeg does not outlive a command that gets ${signal}`, async () => {
    test.skip(process.platform === "win32", "The stand-in for ffmpeg is a shell script.");
    const tools = await stuckTools(join(root, "tools"));
    await boardSettings(home).write({ ffmpegDir: tools.folder });
    const command = spawn(process.execPath, [builtPath("cli.js"), "images", "status", "--dir", folder], {
      env: { ...process.env, PERSONA_STUDIO_HOME: home },
    });
    await expect.poll(() => tools.running().length).toBeGreaterThan(0);
    command.kill(signal);
    await once(command, "exit");
    await expect.poll(tools.running).toEqual([]);
  });
