import { once } from "node:events";
import type { Command } from "commander";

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
      const [code] = await once(launchStudio(ensureElectron(), args), "exit");
      process.exitCode = code ?? 1;
    });
}
