import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FuseState, FuseV1Options, FuseVersion, flipFuses, getCurrentFuseWire } from "@electron/fuses";
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { textChunks } from "../../codecs/testing/visible-text.ts";
import { assetPath } from "../../electron/resources.ts";
import { sampleInstall } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { PACKAGE } from "../../scripts/packaging/places.ts";
import { box, button } from "../support/editor.ts";
import { listen } from "../support/listener.ts";
import { Studio } from "../support/studio.ts";
import { sample } from "../support/test.ts";
import { answer, planExport, saveExport } from "../support/transfer.ts";
import { expectExtensionIn } from "./extension.ts";
import { expectMainJob } from "./main-job.ts";

const LAYOUTS = {
  linux: { executable: "persona-studio", resources: "resources" },
  win32: { executable: "Persona Studio.exe", resources: "resources" },
  darwin: {
    executable: "Persona Studio.app/Contents/MacOS/Persona Studio",
    resources: "Persona Studio.app/Contents/Resources",
  },
};
const QUIRK = "Counts stairs alowd, in Welsh.";
const layout = LAYOUTS[process.platform];

test("the fuses are set", async () => {
  expect(await getCurrentFuseWire(join(PACKAGE, layout.executable))).toMatchObject({
    [FuseV1Options.RunAsNode]: FuseState.DISABLE,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: FuseState.DISABLE,
    [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.DISABLE,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: FuseState.DISABLE,
    [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: FuseState.ENABLE,
  });
});

test("it holds this system's binaries alone, with their notices", () => {
  const resources = join(PACKAGE, layout.resources);
  const modules = join(resources, "app.asar.unpacked", "node_modules");
  const [ffmpeg, ...others] = readdirSync(join(modules, "@remotion"));
  expect([ffmpeg, others]).toEqual([expect.stringContaining(process.platform), []]);
  const programs = readdirSync(join(modules, "@remotion", ffmpeg)).map((name) => name.replace(".exe", ""));
  expect(programs).toEqual(expect.arrayContaining(["ffmpeg", "ffprobe"]));
  expect(programs).not.toContain("remotion");
  for (const name of readdirSync(join(modules, "@img")).filter((name) => name.startsWith("sharp"))) {
    expect(name).toContain(process.platform === "linux" ? "wasm32" : process.platform);
  }
  expect(readdirSync(join(resources, "app.asar.unpacked", "assets"))).toEqual(["icons", "samples"]);
  const notices = readFileSync(join(resources, "THIRD-PARTY-NOTICES.md"), "utf8");
  for (const text of [
    "GNU GENERAL PUBLIC LICENSE",
    "ffmpeg.org",
    "## Node.js ",
    "## react ",
    "## gpt-tokenizer ",
    "## dictionary-en ",
  ]) {
    expect(notices).toContain(text);
  }
});

test("its command line does the main job, away from the checkout", async () => {
  const place = mkdtempSync(join(tmpdir(), "studio-package-"));
  try {
    cpSync(PACKAGE, join(place, "app"), { recursive: true, verbatimSymlinks: true });
    const launcher = join(place, "app", layout.resources, "bin", "persona-studio");
    const env = { ...process.env, PERSONA_STUDIO_HOME: join(place, "home") };
    await expectMainJob(place, (args) =>
      execSync([launcher, ...args].map((word) => `"${word}"`).join(" "), {
        cwd: place,
        env,
        encoding: "utf8",
      }),
    );
  } finally {
    rmSync(place, { recursive: true, force: true, maxRetries: 10 });
  }
});

test("the main journey works away from the checkout, with no ffmpeg and no network request", async () => {
  const place = mkdtempSync(join(tmpdir(), "studio-package-"));
  cpSync(PACKAGE, join(place, "app"), { recursive: true, verbatimSymlinks: true });
  cpSync(assetPath("samples", "sabeline-oru", "board"), join(place, "board"), { recursive: true });
  const executable = join(place, "app", layout.executable);
  // Playwright needs this one fuse, so the copy differs from the release in that alone.
  await flipFuses(executable, {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: process.platform === "darwin",
    [FuseV1Options.EnableNodeCliInspectArguments]: true,
  });
  // Whatever Chromium asks of any host goes to this proxy. Node's own sockets are watched from inside.
  const proxy = await listen();
  const args = [`--proxy-server=${proxy.host}`, "--proxy-bypass-list=<-loopback>"];
  const studio = await Studio.launch({ executable, args, env: { PATH: place } });
  const { app, page } = studio;
  try {
    await app.evaluate(() => {
      globalThis.sockets = 0;
      const { Socket } = process.getBuiltinModule("node:net");
      const { connect } = Socket.prototype;
      Socket.prototype.connect = function (...args) {
        globalThis.sockets++;
        return connect.apply(this, args);
      };
    });

    const original = sample("rolecall/twin-card.png");
    await studio.drop([original]);
    await expect(box(studio, "Name")).toHaveValue("Tobiah Quill");
    // Typed, with a misspelt word, so that the spell checker has its chance to ask for a dictionary.
    await box(studio, "Quirks").clear();
    await box(studio, "Quirks").pressSequentially(QUIRK);
    expect(await studio.invoke("app.misspelt", { words: ["stairs", "alowd"] })).toEqual(["alowd"]);

    const card = join(place, "card.png");
    await planExport(studio, "Persona Studio card");
    await saveExport(studio, card);
    await answer(studio, "Done");
    const chara = textChunks(readFileSync(card)).find(({ keyword }) => keyword === "chara");
    expect(JSON.parse(chara.text).data.extensions.rolecall.quirks).toBe(QUIRK);
    expect(PNG.sync.read(readFileSync(card)).data).toEqual(PNG.sync.read(readFileSync(original)).data);

    await studio.command("show-board");
    await studio.answerOpenDialog(join(place, "board"));
    await button(studio, "Choose a folder…").click();
    await expect(page.getByRole("img", { name: /^Contact sheet/ })).toHaveJSProperty("naturalWidth", 2000);
    await button(studio, "Details").click();
    await expect(page.getByRole("meter", { name: "Slots" })).toHaveAttribute("aria-valuetext", "5 of 8");
    await studio.screenshot("package");

    expect(proxy.heard).toEqual([]);
    expect(await app.evaluate(() => globalThis.sockets)).toBe(0);
    // Both watches do notice a request.
    await app.evaluate(async ({ session }, host) => {
      await session.fromPartition("control").fetch(`http://${host}/chromium`);
      await fetch(`http://${host}/node`);
    }, proxy.host);
    expect(proxy.heard).toEqual([`GET http://${proxy.host}/chromium HTTP/1.1`, "GET /node HTTP/1.1"]);
    expect(await app.evaluate(() => globalThis.sockets)).toBe(1);

    const tavern = await sampleInstall(join(place, "SillyTavern"));
    const { id } = JSON.parse((await studio.cli("connect", "sillytavern", tavern.root, "--json")).stdout);
    await studio.invoke("connections.installCompanion", { connection: id });
    expectExtensionIn(tavern.user);
    expect(existsSync(join(studio.home, "logs", "studio.log")), "nothing went wrong unseen").toBe(false);
  } finally {
    await studio.dispose();
    proxy.close();
    rmSync(place, { recursive: true, force: true, maxRetries: 10 });
  }
});
