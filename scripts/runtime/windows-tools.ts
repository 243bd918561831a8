/** What Wine needs to run the command line as Windows would: Windows' Node, sharp and ffmpeg. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolCache } from "../../electron/cli/window/electron-runtime.ts";
import manifest from "../../package.json" with { type: "json" };
import { StudioError } from "../../shared/studio-error.ts";
import { canUseConda } from "./conda-runtime.ts";

const NODE = "20";
const FFMPEG = "@remotion/compositor-win32-x64-msvc";
const PACKAGES = { sharp: manifest.dependencies.sharp, [FFMPEG]: manifest.optionalDependencies[FFMPEG] };

const nodeFolder = join(toolCache, `windows-node-${NODE}`);
const packagesFolder = join(toolCache, `windows-packages-${Object.values(PACKAGES).join("-")}`);

export const WINDOWS_TOOLS = {
  node: join(nodeFolder, "node.exe"),
  modules: join(packagesFolder, "node_modules"),
};

/** An install that is cut off leaves nothing under the folder's name. */
function fillOnce(folder: string, what: string, fill: (scratch: string) => void): void {
  if (existsSync(folder)) return;
  console.error(`Fetching ${what}…`);
  const scratch = `${folder}.unfinished`;
  rmSync(scratch, { recursive: true, force: true });
  fill(scratch);
  renameSync(scratch, folder);
}

export function ensureWindowsTools(): void {
  fillOnce(nodeFolder, "Windows' Node from conda-forge", (prefix) => {
    if (!canUseConda()) throw new StudioError("no-conda", "The Wine tests need Linux x64 with micromamba.");
    const from = ["--platform", "win-64", "-c", "conda-forge", `nodejs=${NODE}`];
    execFileSync("micromamba", ["create", "--yes", "--always-copy", "--prefix", prefix, ...from]);
  });
  fillOnce(packagesFolder, "Windows' sharp and ffmpeg", (prefix) => {
    mkdirSync(prefix, { recursive: true });
    // npm takes another system's packages only as optional ones.
    writeFileSync(join(prefix, "package.json"), JSON.stringify({ optionalDependencies: PACKAGES }));
    const flags = ["--os=win32", "--cpu=x64", "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", "--prefix", prefix, ...flags]);
    // For the same reason, it says nothing when one could not be fetched.
    for (const name of [FFMPEG, "@img/sharp-win32-x64"]) {
      if (!existsSync(join(prefix, "node_modules", name))) throw new Error(`npm did not install ${name}.`);
    }
  });
}
