/** The steps that the npm scripts share. */

import { spawnSync } from "node:child_process";
import { type ElectronRuntime, ensureElectron } from "../electron/cli/window/electron-runtime.ts";
import { hasDisplay } from "../electron/cli/window/launch.ts";
import { StudioError } from "../shared/studio-error.ts";
import { installCondaRuntime } from "./runtime/conda-runtime.ts";
import { ensureSystemPackages, NEEDS } from "./system-packages.ts";

// A missing display or package is advice, and needs no stack trace.
process.on("uncaughtException", (error) => {
  console.error(error instanceof StudioError ? error.message : error);
  process.exit(1);
});

export function setUp(needs: Record<string, string> = {}): ElectronRuntime {
  ensureSystemPackages({ ...NEEDS.window, ...(hasDisplay() ? {} : NEEDS.virtualDisplay), ...needs });
  const runtime = ensureElectron(installCondaRuntime);
  console.error(`Using Electron ${runtime.version} (${runtime.source}).`);
  return runtime;
}

/** Runs a program, and ends this script if it fails. */
export function run(program: string, args: string[], env = process.env): void {
  const { status, error } = spawnSync(program, args, { env, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs a Node script, under Xvfb where there is no display. */
function runWithDisplay(args: string[]): void {
  const xvfb = ["--auto-servernum", "--server-args=-screen 0 1920x1200x24"];
  if (hasDisplay()) run(process.execPath, args);
  else run("xvfb-run", [...xvfb, process.execPath, ...args]);
}

export function runPlaywright(args: string[]): void {
  run(process.execPath, ["node_modules/playwright/cli.js", "test", ...args]);
}

export function runContractInSillyTavern(): void {
  runWithDisplay(["node_modules/vitest/vitest.mjs", "run", "--config", "e2e/sillytavern/contract.config.ts"]);
}

export async function buildAll(): Promise<void> {
  await import("./build.ts");
}
