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

/**
 * Starts the checkout on a runtime, or an installed app by its executable. It saves and ends when this process
 * does, or any of `endsWith`.
 */
export function launchStudio(
  app: ElectronRuntime | string,
  args: string[],
  endsWith: number[] = [],
): ChildProcess {
  const [program, ...code] = typeof app === "string" ? [app] : [app.executable, appRoot];
  const env = {
    ...process.env,
    // Editors built on Electron set this in their terminals, and it would start plain Node instead.
    ELECTRON_RUN_AS_NODE: undefined,
    PERSONA_STUDIO_ENDS_WITH: [process.pid, ...endsWith].join(","),
  };
  // Detached, or a terminal that closes would end the page before it has saved.
  const studio = spawn(program, [...code, ...rootFlags, ...args], { env, stdio: "inherit", detached: true });
  // On Windows a signal would kill it. There this process just ends, which the studio notices.
  if (process.platform === "win32") return studio;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    const forward = (): boolean => studio.kill(signal);
    process.on(signal, forward);
    studio.once("exit", () => process.off(signal, forward));
  }
  return studio;
}
