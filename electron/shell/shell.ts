import { app, type BrowserWindow } from "electron";
import { delay } from "es-toolkit";
import type { Log } from "../files/log.ts";
import { CloseGuard } from "./close-guard.ts";
import { closeWhenAskedToEnd } from "./ending.ts";
import { PageLink } from "./page-link.ts";
import { createWindow } from "./window.ts";
import type { WindowState } from "./window-state.ts";
import { WorkUnderWay } from "./work-under-way.ts";

const QUIT_PATIENCE_MS = 30_000;

/** The window and its life cycle: all that exists before the library is open. */
export interface Shell {
  home: string;
  log: Log;
  window: BrowserWindow;
  windowState: WindowState;
  page: PageLink;
  work: WorkUnderWay;
  closeGuard: CloseGuard;
  onQuit(task: () => unknown): void;
}

export function openShell(home: string, log: Log, windowState: WindowState): Shell {
  const window = createWindow(windowState, log);
  const page = new PageLink(window.webContents);
  const quitTasks: (() => unknown)[] = [() => windowState.save()];
  // The studio is its one window, so closing that quits on macOS too.
  app.on("window-all-closed", () => app.quit());
  app.once("will-quit", async (event) => {
    event.preventDefault();
    for (const task of quitTasks.toReversed()) {
      const finished = Promise.resolve().then(task);
      await Promise.race([finished, delay(QUIT_PATIENCE_MS)]).catch((error) =>
        log.error("A task failed on quitting", error),
      );
    }
    // Electron ignores a quit that is asked for while it is still handling the last one.
    setImmediate(() => app.quit());
  });
  const work = new WorkUnderWay((labels) => page.emit("app.work", labels));
  const closeGuard = new CloseGuard(window, page, work);
  closeWhenAskedToEnd(window);
  return {
    home,
    log,
    window,
    windowState,
    page,
    work,
    closeGuard,
    onQuit: (task) => void quitTasks.push(task),
  };
}
