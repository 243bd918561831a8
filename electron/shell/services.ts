import { app } from "electron";
import { createContext, type ShellContext } from "./context.ts";
import type { Routes } from "./ipc-gate.ts";
import { ipcRoutes } from "./ipc-routes.ts";
import type { Shell } from "./shell.ts";
import { Spelling } from "./spelling/spelling.ts";
import { installTextMenu } from "./text-menu.ts";

/** All that needs a schema or the library, and so loads after the window has opened. */
export interface Services {
  context: Promise<ShellContext>;
  routes: Routes;
}

export function startServices(shell: Shell): Services {
  const context = createContext(shell);
  const spelling = new Spelling(shell.home, app.getPreferredSystemLanguages());
  installTextMenu(shell.window, spelling);
  return { context, routes: ipcRoutes(shell, spelling, context) };
}
