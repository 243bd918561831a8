import { join } from "node:path";
import { app, Menu, session } from "electron";
import { once } from "es-toolkit";
import { openLog } from "./files/log.ts";
import { studioHome } from "./library/home.ts";
import { confineSession } from "./shell/confinement.ts";
import type { ShellContext } from "./shell/context.ts";
import { openGate } from "./shell/ipc-gate.ts";
import { installMenu } from "./shell/menu.ts";
import { OpenedFiles } from "./shell/opened-files.ts";
import { registerScheme, serveApp } from "./shell/protocol.ts";
import { openShell } from "./shell/shell.ts";
import { WindowState } from "./shell/window-state.ts";

const home = studioHome();
const log = openLog(home);
const openedFiles = new OpenedFiles();

function start(): void {
  confineSession(session.defaultSession);
  // Loaded at the page's first call. Any sooner, it would hold up the page's script on its way there.
  const services = once(async () => (await import("./shell/services.ts")).startServices(shell));
  const context = async (): Promise<ShellContext> => (await services()).context;
  serveApp(once(async () => (await import("./shell/picture-routes.ts")).pictureRoutes(await context())));
  // A window that is given its menu later is laid out twice.
  installMenu(home, log, (id) => shell.page.deliver("command", id));
  const shell = openShell(home, log, new WindowState());
  openGate(shell, async () => (await services()).routes);
  openedFiles.listen(async (paths) => {
    if (shell.window.isMinimized()) shell.window.restore();
    shell.window.focus();
    const { grants } = await context();
    if (paths.length > 0)
      shell.page.deliver(
        "files.opened",
        paths.map((path) => grants.add(path)),
      );
  });
}

process.on("uncaughtException", (error) => log.error("Uncaught in main", error));
process.on("unhandledRejection", (error) => log.error("Unhandled in main", error));

// Chromium's own files, and with them the single-instance lock, belong to one library.
app.setPath("userData", join(home, "window"));
if (openedFiles.claimInstance()) {
  registerScheme();
  // Spares Electron from building its default menu.
  Menu.setApplicationMenu(null);
  app.once("ready", start);
} else {
  app.quit();
}
