import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import {
  canUseConda,
  condaRuntimeFolder,
  installCondaRuntime,
} from "../../../scripts/runtime/conda-runtime.ts";
import { StudioError } from "../../../shared/studio-error.ts";

export interface ElectronRuntime {
  folder: string;
  executable: string;
  version: string;
  source: "override" | "official" | "conda-forge";
}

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
    runtimeIn(join(electronPackage(), "dist"), "official") ?? runtimeIn(condaRuntimeFolder, "conda-forge")
  );
}

function downloadRuntime(): ElectronRuntime {
  console.error("Downloading Electron…");
  const installer = join(electronPackage(), "install.js");
  const { status, stderr } = spawnSync(process.execPath, [installer], { encoding: "utf8" });
  if (status !== 0 && canUseConda()) {
    console.error("The official download failed; taking Electron from conda-forge…");
    installCondaRuntime();
  }
  const runtime = installedRuntime();
  if (runtime) return runtime;
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? "Its installer gave no cause.";
  throw new StudioError(
    "no-electron",
    [
      `Electron could not be downloaded. ${cause}`,
      "Check the connection, or unpack a release yourself and name its folder in ELECTRON_OVERRIDE_DIST_PATH. On Linux x64, installing micromamba also works.",
    ].join("\n"),
  );
}

/** The first of: the override variable, a runtime already there, the official download, conda-forge. */
export function ensureElectron(): ElectronRuntime {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const runtime = runtimeIn(override, "override");
    if (runtime) return runtime;
    throw new StudioError("no-electron", `ELECTRON_OVERRIDE_DIST_PATH holds no Electron: ${override}`);
  }
  return installedRuntime() ?? downloadRuntime();
}
