import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../e2e/support/cli.ts";
import { version } from "../../package.json";

const home = join(tmpdir(), "a-library-that-is-never-opened");

test("help and the version succeed", async () => {
  expect(await runCli(home, ["--version"])).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
  expect(await runCli(home, ["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("open") });
});

test.each([[[]], [["lisst"]], [["list", "--colour"]]])("%j is a usage error", async (args) => {
  expect(await runCli(home, args)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("help"),
  });
});

test.runIf(process.platform === "linux")("with no display, open names the ways forward", async () => {
  const { code, stderr } = await runCli(home, ["open"], { DISPLAY: "", WAYLAND_DISPLAY: "" });
  expect(code).toBe(1);
  expect(stderr).toMatch(/no display.*persona-studio --help.*xvfb-run/s);
});

test.runIf(process.platform === "linux")("a file in place of a command is opened", async () => {
  const { stderr } = await runCli(home, [import.meta.filename], { DISPLAY: "", WAYLAND_DISPLAY: "" });
  expect(stderr).toContain("no display");
});

test("a mistyped file is not only called an unknown command", async () => {
  expect(await runCli(home, ["my crad.png"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no file of that name"),
  });
});

test("an override that holds no Electron is named, not passed over", async () => {
  const { code, stderr } = await runCli(home, ["open"], { DISPLAY: ":0", ELECTRON_OVERRIDE_DIST_PATH: home });
  expect(code).toBe(1);
  expect(stderr).toContain(`ELECTRON_OVERRIDE_DIST_PATH holds no Electron: ${home}`);
});
