import { type ChildProcess, spawn } from "node:child_process";
import { StudioError } from "../../../shared/studio-error.ts";
import { appRoot } from "../../resources.ts";
import type { ElectronRuntime } from "./electron-runtime.ts";

/** Chromium refuses to start its sandbox as root. Everyone else keeps it. */
const rootFlags: string[] = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

export function hasDisplay(): boolean {
  return process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

export function requireDisplay(commands: { window: string; commandLine: string }): void {
  if (hasDisplay()) return;
  throw new StudioError(
    "no-display",
    [
      "There is no display to open the window on (neither DISPLAY nor WAYLAND_DISPLAY is set).",
      `  Use the command line:      ${commands.commandLine}`,
      `  Or use a virtual display:  xvfb-run -a ${commands.window}`,
    ].join("\n"),
  );
}

export function launchStudio(runtime: ElectronRuntime, args: string[]): ChildProcess {
  // Editors built on Electron set this in their terminals, and it would start plain Node instead.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const studio = spawn(runtime.executable, [appRoot, ...rootFlags, ...args], { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    const forward = (): boolean => studio.kill(signal);
    process.on(signal, forward);
    studio.once("exit", () => process.off(signal, forward));
  }
  return studio;
}
