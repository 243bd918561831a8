import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Command } from "commander";
import { installedApp } from "./window/installed-app.ts";

export function addOpenCommand(program: Command): void {
  program
    .command("open")
    .description("open the studio's window, importing any files named")
    .argument("[paths...]", "persona files or folders, and flags for Electron")
    .allowUnknownOption()
    .action(async (args: string[]) => {
      const { ensureElectron } = await import("./window/electron-runtime.ts");
      const { launchStudio, requireDisplay } = await import("./window/launch.ts");
      requireDisplay({ window: "persona-studio open", commandLine: "persona-studio --help" });
      const [code] = await once(launchStudio(installedApp ?? ensureElectron(), args), "exit");
      process.exitCode = code ?? 1;
    });
}

/** `open` goes without saying before a file, and for an installer's `persona-studio` on its own. */
export function withImpliedOpen(program: Command, args: string[]): string[] {
  const first = args.find((arg) => !arg.startsWith("-"));
  const isAboutCommands =
    args.some((arg) => /^(-h|--help|-V|--version)$/.test(arg)) ||
    first === "help" ||
    program.commands.some((command) => command.name() === first);
  if (isAboutCommands) return args;
  const opens = first === undefined ? installedApp : first.startsWith("file://") || existsSync(first);
  if (opens) return ["open", ...args];
  // What is about to be called an unknown command was more likely meant as a path.
  if (first && /[./\\]/.test(first))
    program.showHelpAfterError("There is no file of that name either. Add --help to see the usage.");
  return args;
}
