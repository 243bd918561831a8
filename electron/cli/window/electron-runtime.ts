import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { StudioError } from "../../../shared/studio-error.ts";

export interface ElectronRuntime {
  folder: string;
  executable: string;
  version: string;
  source: "override" | "official" | "conda-forge";
}

export const toolCache = envPaths("persona-studio-tools", { suffix: "" }).cache;
export const SPARE_VERSION = "41.1.0";
/** Where a checkout's set-up puts a runtime when the official download is out of reach. */
export const spareRuntimeFolder = join(toolCache, `electron-${SPARE_VERSION}`);

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Electron.app/Contents/MacOS/Electron",
  win32: "electron.exe",
};

function electronPackage(): string {
  return dirname(createRequire(import.meta.url).resolve("electron/package.json"));
}

function runtimeIn(folder: string, source: ElectronRuntime["source"]): ElectronRuntime | undefined {
  const executable = join(folder, EXECUTABLES[process.platform] ?? "electron");
  if (!existsSync(executable)) return undefined;
  const versionFile = join(folder, "version");
  const version = existsSync(versionFile) ? readFileSync(versionFile, "utf8").trim() : "of unknown version";
  return { folder, executable, version, source };
}

function installedRuntime(): ElectronRuntime | undefined {
  return (
    runtimeIn(join(electronPackage(), "dist"), "official") ?? runtimeIn(spareRuntimeFolder, "conda-forge")
  );
}

function downloadRuntime(installSpare?: () => void): ElectronRuntime {
  console.error("Downloading Electron…");
  const installer = join(electronPackage(), "install.js");
  const { status, stderr } = spawnSync(process.execPath, [installer], { encoding: "utf8" });
  if (status !== 0) installSpare?.();
  const runtime = installedRuntime();
  if (runtime) return runtime;
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? "Its installer gave no cause.";
  throw new StudioError(
    "no-electron",
    [
      `Electron could not be downloaded. ${cause}`,
      "Check the network, or unpack a release yourself and name its folder in ELECTRON_OVERRIDE_DIST_PATH. In a checkout on Linux x64, installing micromamba also works.",
    ].join("\n"),
  );
}

/** The first of: the override variable, a runtime already there, the official download, `installSpare`. */
export function ensureElectron(installSpare?: () => void): ElectronRuntime {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const runtime = runtimeIn(override, "override");
    if (runtime) return runtime;
    throw new StudioError("no-electron", `ELECTRON_OVERRIDE_DIST_PATH holds no Electron: ${override}`);
  }
  return installedRuntime() ?? downloadRuntime(installSpare);
}
